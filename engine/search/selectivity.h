#pragma once

#include <bit>

#include "engine/eval/evaluator.h"
#include "engine/search/parameters.h"
#include "engine/search/scores.h"
#include "engine/search/transposition_table.h"

// Where the play search looks less hard, or not at all. None of this is sound, and no prover uses
// it.

namespace kinrow {

/// Razoring: so far below the window that only a VCF could help.
inline bool canRazor(int value, int alpha, int depth) {
  return alpha < -kLikelyLoss && value + kRazorMargin + kRazorMarginPerPly * depth / kPly < alpha;
}

/// Reverse futility pruning: too far above the window to come back in the depth left.
inline bool canPruneByFutility(int value, int beta, int depth) {
  return beta > kLikelyLoss &&
         value - kFutilityMargin - kFutilityMarginPerPly * depth / kPly >= beta;
}

/// Move-count and policy pruning. `gap` is how far the move's rating lies below the best.
inline bool canPruneLateMove(int tried, int gap, int depth) {
  return tried >= kMovesAlwaysTried + kMovesPerPlyTimesEight * depth / (8 * kPly) ||
         gap > kWidestGap + kWidestGapPerPly * depth / kPly;
}

/// Eight times the binary logarithm, roughly.
constexpr int logInEighths(int value) {
  const int whole = static_cast<int>(std::bit_width(static_cast<unsigned>(value))) - 1;
  return 8 * whole + (8 * value >> whole) - 8;
}

/// Late-move reduction: how much less deeply a move is searched until it proves good.
inline int lateMoveReduction(int tried, int gap, int depth) {
  const int lateness = logInEighths(tried + 1) * logInEighths(depth / kPly + 1);
  return kReductionForLateness * lateness / 2048 + kReductionForGap * gap / kPriorUnit;
}

/// Whether an entry is deep and good enough to ask if its move is the only good one.
inline bool maybeSingular(const TtEntry& entry, int depth) {
  return depth >= kSingularDepth && (entry.bound & kLowerBound) != 0 &&
         entry.depth >= depth - 3 * kPly && std::abs(entry.score) < kLargestEvaluation;
}

}  // namespace kinrow
