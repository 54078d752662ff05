#include "engine/prove/vct/move_weights.h"

#include <algorithm>
#include <cmath>

#include "engine/prove/vct/attack_features.h"
#include "engine/prove/vct/attack_odds.h"

namespace kinrow {
namespace {

constexpr size_t kMostAttacks = 24;

Candidate guessAttack(const PatternBoard& board, Square square, std::span<const Square> earlier) {
  int odds = 0;
  forEachFeature(board, square, earlier, [&](int index) { odds += kAttackOdds[index]; });
  // The bounds keep every proof number finite and above zero.
  return {square, std::exp(static_cast<float>(std::clamp(odds, -1500, 1500)) / 100)};
}

int worthOfShapes(const PatternBoard& board, Side side, Square square) {
  constexpr std::array<int, 16> kWorth{0, 0, 0, 1, 1, 2, 4, 5, 6, 5, 7, 10, 12, 9, 20, 20};
  int worth = 0;
  for (int direction = 0; direction < 4; ++direction) {
    worth += kWorth[static_cast<int>(board.shape(side, square, direction))];
  }
  return worth;
}

}  // namespace

void addAttacks(PatternBoard& board, AttackLevel level, std::span<const Square> earlier,
                std::vector<Candidate>& candidates) {
  forEachAttack(board, level,
                [&](Square square) { candidates.push_back(guessAttack(board, square, earlier)); });
}

void keepLikeliest(std::vector<Candidate>& candidates, size_t first) {
  if (candidates.size() <= first + kMostAttacks) return;
  std::ranges::sort(std::span(candidates).subspan(first), std::greater(),
                    [](const Candidate& move) { return std::pair(move.weight, move.square); });
  candidates.resize(first + kMostAttacks);
}

Candidate guessDefence(const PatternBoard& board, Square square) {
  const Side me = board.toMove();
  const int worth =
      worthOfShapes(board, opponent(me), square) + 2 * worthOfShapes(board, me, square);
  // A plain four mostly just puts the question off, and is quickly dealt with after the others.
  const Threat made = board.threat(me, square);
  const bool onlyDelays = made == Threat::kFour || made == Threat::kFourAndLead;
  return {square, std::exp(static_cast<float>(worth) / 10) * (onlyDelays ? 0.03F : 1)};
}

}  // namespace kinrow
