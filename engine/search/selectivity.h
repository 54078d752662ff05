#pragma once

#include <bit>

#include "engine/eval/evaluator.h"
#include "engine/search/node.h"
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
  const int margin = std::max(kFutilityMargin + kFutilityMarginPerPly * depth / kPly, 0);
  return beta > kLikelyLoss && value - margin >= beta;
}

/// Move-count and policy pruning. `gap` is how far the move's rating lies below the best.
inline bool canPruneLateMove(const Node& node, int gap) {
  const int widestGap = kWidestGap + kWidestGapPerPly * node.depth / kPly +
                        (node.onPv ? kExtraGapOnPv : 0) +
                        (node.isUnderThreat() ? kExtraGapUnderThreat : 0);
  return node.tried >= kMovesAlwaysTried + kMovesPerPlyTimesEight * node.depth / (8 * kPly) ||
         gap > widestGap;
}

/// Eight times the binary logarithm, roughly.
constexpr int logInEighths(int value) {
  const int whole = static_cast<int>(std::bit_width(static_cast<unsigned>(value))) - 1;
  return 8 * whole + (8 * value >> whole) - 8;
}

/// Late-move reduction: how much less deeply a move is searched until it proves good.
inline int lateMoveReduction(const Node& node, PickedMove picked) {
  const int lateness = logInEighths(picked.index + 1) * logInEighths(node.depth / kPly + 1);
  return kReductionForLateness * lateness / 2048 + kReductionForGap * picked.gap / kPriorUnit +
         kReductionForDeficit * std::clamp(node.deficit, -200, 400) / 256 +
         (node.isCutNode ? kReductionAtCutNode : 0) +
         (node.isUnderThreat() ? kReductionUnderThreat : 0) -
         (node.onPv ? kReductionSparedOnPv : 0);
}

/// Whether an entry is deep and good enough to ask if its move is the only good one.
inline bool maybeSingular(const TtEntry& entry, int depth) {
  return depth >= kSingularDepth && (entry.bound & kLowerBound) != 0 &&
         entry.depth >= depth - 3 * kPly && std::abs(entry.score) < kLargestEvaluation;
}

}  // namespace kinrow
