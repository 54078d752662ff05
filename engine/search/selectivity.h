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

/// The depth that decides whether a node is searched at all: more where the network thinks that a
/// search may well cross the window, and less where it is sure. So sharp lines go past depth zero.
inline int depthForRisks(const Node& node, int value, Risks risks) {
  if (value >= node.beta) return node.depth + (kDepthForDownside * risks.downside >> Risks::kShift);
  return node.depth + kExtraDepthBelowWindow + (kDepthForUpside * risks.upside >> Risks::kShift);
}

/// Razoring: so far below the window that only a VCF could help.
inline bool canRazor(int value, int alpha, int depth) {
  return alpha < -kLikelyLoss && value + kRazorMargin + kRazorMarginPerPly * depth / kPly < alpha;
}

/// Reverse futility pruning: too far above the window to come back in the depth left.
inline bool canPruneByFutility(const Node& node, int value, int depth) {
  const int margin = std::max(kFutilityMargin + kFutilityMarginPerPly * depth / kPly, 0) +
                     (node.isUnderThreat() ? kFutilityMarginUnderThreat : 0);
  return node.beta > kLikelyLoss && value - margin >= node.beta;
}

/// A score that no search has checked claims only a part of its lead over the window.
inline int futileScore(int value, int beta) {
  return value - (value - beta) * kFutilityDiscount / 16;
}

/// Likewise a node that fails low, as its late moves were hardly tried.
inline int searchedScore(const Node& node) {
  const bool isEstimate = node.best > -kLikelyWin && node.beta < kLikelyWin;
  if (node.onPv || node.hasCutoff() || !isEstimate) return node.best;
  return node.best + (node.alpha - node.best) * kFailLowDiscount / 16;
}

/// How much less deeply all of a node's moves are searched: if it is safely above the window, or
/// far below it.
inline int nodeReduction(const Node& node, Risks risks) {
  if (node.deficit >= 0) return kNodeReductionForDeficit * std::min(node.deficit, 512) / 512;
  return std::max(-(kNodeReductionForSafety * risks.downside >> (Risks::kShift + 1)), -kPly / 4);
}

/// Move-count and policy pruning. `gap` is how far the move's rating lies below the best.
inline bool canPruneLateMove(const Node& node, int gap) {
  const bool isLosing = node.best < -kLargestEvaluation;
  const int eighths = kExtraEighthsOfMoves + kMovesPerPlyTimesEight * node.depth / kPly +
                      kEighthsOfMovesForUpside * node.upside / Risks::kUnit +
                      (isLosing ? kEighthsOfMovesIfLosing : 0);
  const int widestGap = kWidestGap + kWidestGapPerPly * node.depth / kPly +
                        kExtraGapForUpside * node.upside / Risks::kUnit +
                        (isLosing ? kExtraGapIfLosing : 0) + (node.onPv ? kExtraGapOnPv : 0) +
                        (node.isUnderThreat() ? kExtraGapUnderThreat : 0);
  return node.tried >= kMovesAlwaysTried + (eighths >> 3) || gap > widestGap;
}

/// Eight times the binary logarithm, roughly.
constexpr int logInEighths(int value) {
  const int whole = static_cast<int>(std::bit_width(static_cast<unsigned>(value))) - 1;
  return 8 * whole + (8 * value >> whole) - 8;
}

/// Late-move reduction: how much less deeply a move is searched until it proves good.
inline int lateMoveReduction(const Node& node, PickedMove picked) {
  const int lateness =
      logInEighths(picked.index + 1) * logInEighths(std::max(node.depth, 0) / kPly + 1);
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
