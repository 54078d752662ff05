#pragma once

#include <algorithm>

#include "engine/base/assertion.h"
#include "engine/base/verdict.h"
#include "engine/game/position.h"

namespace kinrow {

// An exact score is 0 for a draw. Otherwise it is the number of turns that the winner still had,
// the winning one included: positive if the side to move wins. A faster win scores more, and a
// position's score does not depend on the way to it. This is Pascal Pons's scale.

/// The plies that a game can still last: its empty cells, and in Renju room for passes too. Provers
/// give this to the functions below as `empties`.
inline int horizonOf(const Position& position) {
  constexpr int kRoomForPasses = 128;
  return position.emptyCount() + (position.game().isRenju() ? kRoomForPasses : 0);
}

/// The score of winning with a move that is made when this many cells are empty.
constexpr int winScore(int empties) {
  return std::max(empties + 1, 0) / 2;
}

/// The length of the game, from a position with this many empty cells and a non-zero score.
constexpr int pliesToEnd(int score, int empties) {
  KINROW_ASSERT(score != 0 && score >= -winScore(empties - 1) && score <= winScore(empties));
  return score > 0 ? 2 * (winScore(empties) - score) + 1 : 2 * (winScore(empties - 1) + score) + 2;
}

/// The score of a pass, from that of the position after it. A pass takes a ply but no cell, and it
/// never wins, as the opponent can pass too.
constexpr int scoreOfPass(int replyScore, int empties) {
  return replyScore <= 0 ? 0 : -std::max(replyScore - empties % 2, 1);
}

/// The score that a verdict amounts to, if it is a draw or has an exact distance.
inline std::optional<int> exactScoreOf(const Verdict& verdict, int empties) {
  if (verdict.isDraw()) return 0;
  const std::optional<int> plies = verdict.exactPlies();
  if (!plies) return std::nullopt;
  return static_cast<int>(verdict.atLeast) * std::max(winScore(empties + 1 - *plies), 1);
}

/// Proved bounds on an exact score.
struct ScoreRange {
  /// Beyond the score of any position.
  static constexpr int kUnbounded = 511;

  int lower = -kUnbounded;
  int upper = kUnbounded;

  /// What the number of empty cells alone allows.
  static constexpr ScoreRange possibleWith(int empties) {
    return {-winScore(empties - 1), winScore(empties)};
  }

  /// What a test against `threshold` has shown by returning `bound`.
  static constexpr ScoreRange fromBound(int bound, int threshold) {
    return bound >= threshold ? ScoreRange{bound, kUnbounded} : ScoreRange{-kUnbounded, bound};
  }

  constexpr bool isExact() const { return lower == upper; }
  constexpr bool hasOutcome() const { return isExact() || lower > 0 || upper < 0; }

  /// The same range for the other side.
  constexpr ScoreRange operator-() const { return {-upper, -lower}; }

  /// From the range after a move to that of the move, and back.
  constexpr ScoreRange before(Cell move, int empties) const {
    if (move != kPass) return -*this;
    return {scoreOfPass(upper, empties), scoreOfPass(lower, empties)};
  }
  constexpr ScoreRange after(Cell move, int empties) const {
    if (move != kPass) return -*this;
    return {upper < -1 ? empties % 2 - upper : -std::min(upper, 0),
            lower < 0 ? empties % 2 - lower : 0};
  }

  /// What both ranges together show. Both hold the true score, so their bounds never cross.
  constexpr ScoreRange operator&(ScoreRange other) const {
    KINROW_ASSERT(std::max(lower, other.lower) <= std::min(upper, other.upper));
    return {std::max(lower, other.lower), std::min(upper, other.upper)};
  }

  Verdict toVerdict(int empties) const {
    KINROW_ASSERT(lower <= upper);
    const auto outcome = [](int score) { return static_cast<Outcome>(std::clamp(score, -1, 1)); };
    Verdict verdict{outcome(lower), outcome(upper), std::nullopt, false};
    if (lower > 0 || upper < 0) {
      verdict.withinPlies = pliesToEnd(lower > 0 ? lower : upper, empties);
      verdict.exactDistance = isExact();
    }
    return verdict;
  }
};

}  // namespace kinrow
