#include "engine/game/opening_names.h"

#include "engine/base/text.h"
#include "engine/game/symmetry.h"

namespace kinrow {

std::string openingNameOf(const Game& game, std::span<const Cell> moves) {
  // By the second move: each name with its third.
  constexpr std::array<std::array<std::string_view, 3>, 2> kOpenings{{
      {"D", "h9",
       "Kansei h10 Keigetsu i10 Sosei j10 Kagetsu i9 Zangetsu j9 Ugetsu i8 Kinsei j8 Shogetsu h7 "
       "Kyugetsu i7 Shingetsu j7 Zuisei h6 Sangetsu i6 Yusei j6"},
      {"I", "i9",
       "Chosei j10 Kyogetsu j9 Kosei j8 Suigetsu j7 Ryusei j6 Ungetsu i8 Hogetsu i7 Rangetsu i6 "
       "Gingetsu h7 Myojo h6 Shagetsu g7 Meigetsu g6 Suisei f6"},
  }};
  if (!game.isRenju() || game.width() != 15 || game.height() != 15 || moves.size() < 3) return "";
  if (toString(moves[0]) != "h8" || moves[1] == kPass || moves[2] == kPass) return "";
  for (int symmetry = 0; symmetry < kMaxSymmetries; ++symmetry) {
    for (const auto& [letter, second, list] : kOpenings) {
      if (toString(transform(game, symmetry, moves[1])) != second) continue;
      const std::vector<std::string_view> words = splitWords(list);
      for (size_t at = 0; at < words.size(); at += 2) {
        if (toString(transform(game, symmetry, moves[2])) != words[at + 1]) continue;
        return std::string(words[at]).append(" (").append(letter) + std::to_string(at / 2 + 1) +
               ")";
      }
    }
  }
  return "";
}

}  // namespace kinrow
