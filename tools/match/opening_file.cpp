#include "tools/match/opening_file.h"

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/board/game_state.h"
#include "engine/game/notation.h"
#include "tools/records/text_file.h"

namespace kinrow::match {
namespace {

/// Piskvork writes commas, and a spreadsheet may save any of these.
constexpr std::string_view kOffsetSeparators = ",;\t ";

/// Under gravity, numbers between commas are columns.
bool looksLikeOffsets(std::string_view text, const Game& game) {
  return !game.hasGravity() && text.find_first_of(",;\t") != std::string_view::npos &&
         splitWords(text, std::string(kOffsetSeparators) + "0123456789-").empty();
}

GameState playOffsets(std::string_view text, const Game& game) {
  const std::vector<std::string_view> numbers = splitWords(text, kOffsetSeparators);
  if (numbers.size() % 2 != 0) throw Error("offsets come in pairs, as in 0,0, 1,-2");
  const auto coordinate = [](std::string_view offset, int side) {
    const int centre = side / 2;
    return centre + static_cast<int>(parseInteger("an offset", offset, -centre, side - 1 - centre));
  };
  GameState state(game);
  for (size_t at = 0; at < numbers.size(); at += 2) {
    // Offsets count rows downwards.
    state.play({coordinate(numbers[at], game.width()),
                game.height() - 1 - coordinate(numbers[at + 1], game.height())});
  }
  return state;
}

}  // namespace

Position Opening::start(const Game& game) const {
  return fen.empty() ? Position(game) : parseBoard(fen, game);
}

Opening parseOpening(std::string_view text, const Game& game) {
  const GameState state =
      looksLikeOffsets(text, game) ? playOffsets(text, game) : GameState::parse(text, game);
  if (state.isOver()) throw Error("the game is already over");
  const Position start = state.start();
  return {start == Position(game) ? "" : toFen(start), state.moves()};
}

std::vector<Opening> readOpenings(const std::string& path, const Game& game,
                                  const std::function<void(const Opening&)>& vet) {
  std::vector<Opening> openings;
  records::forEachLine(path, [&](std::string_view line) {
    line = trim(line.substr(0, line.find('#')));
    if (line.find_first_not_of(kOffsetSeparators) == std::string_view::npos) return;
    if (openings.size() == kMaxOpenings) {
      throw Error(fmt::format("a file may hold at most {} openings", kMaxOpenings));
    }
    openings.push_back(parseOpening(line, game));
    vet(openings.back());
  });
  if (openings.empty()) throw Error(quotePath(path) + " holds no opening");
  return openings;
}

}  // namespace kinrow::match
