#pragma once

#include <bit>

#include "engine/eval/weights.h"
#include "engine/play/hint_table.h"
#include "engine/play/parameters.h"
#include "engine/play/scores.h"

// Where the play search looks less hard, or not at all. None of this is sound, and no prover uses
// it.

namespace kinrow {

/// Razoring: so far below the window that only a win by fours could help.
inline bool isHopeless(int value, int alpha, int depth) {
  return alpha < -kLikelyLoss && value + kRazorMargin + kRazorMarginPerPly * depth / kPly < alpha;
}

/// Futility: so far above the window that the opponent will not come back in the depth left.
inline bool isComfortable(int value, int beta, int depth) {
  return beta > kLikelyLoss &&
         value - kFutilityMargin - kFutilityMarginPerPly * depth / kPly >= beta;
}

/// Move-count and policy pruning. `gap` is how far the move's rating lies below the best.
inline bool isUnlikely(int tried, int gap, int depth) {
  return tried >= kMovesAlwaysTried + kMovesPerPlyTimesEight * depth / (8 * kPly) ||
         gap > kWidestGap + kWidestGapPerPly * depth / kPly;
}

/// Eight times the binary logarithm, roughly.
constexpr int logInEighths(int value) {
  const int whole = static_cast<int>(std::bit_width(static_cast<unsigned>(value))) - 1;
  return 8 * whole + (8 * value >> whole) - 8;
}

/// Late-move reduction: how much less deeply a move is searched until it proves good.
inline int reductionFor(int tried, int gap, int depth) {
  const int lateness = logInEighths(tried + 1) * logInEighths(depth / kPly + 1);
  return kReductionForLateness * lateness / 2048 + kReductionForGap * gap / kPriorUnit;
}

/// Whether a hint is deep and good enough to ask if its move is the only good one.
inline bool maybeSingular(const Hint& hint, int depth) {
  return depth >= kSingularDepth && (hint.kind & Hint::kAtLeast) != 0 &&
         hint.depth >= depth - 3 * kPly && std::abs(hint.score) < kLargestEvaluation;
}

}  // namespace kinrow
