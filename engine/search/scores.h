#pragma once

#include "engine/base/estimate.h"
#include "engine/eval/evaluator.h"

namespace kinrow {

constexpr int kInfinite = Estimate::kWin + 1;

/// The score of a node whose likely moves all lose, while the others were pruned. It is worse than
/// any evaluation, but claims no end of the game. A window below it turns the pruning off.
constexpr int kLikelyLoss = -kLargestEvaluation - 500;

constexpr bool isWindow(int alpha, int beta) {
  return -kInfinite <= alpha && alpha < beta && beta <= kInfinite;
}

constexpr int winIn(int plies) {
  return Estimate::kWin - plies;
}
constexpr int lossIn(int plies) {
  return plies - Estimate::kWin;
}
constexpr bool isMateScore(int score) {
  return score >= Estimate::kSlowestWin || score <= -Estimate::kSlowestWin;
}

/// The same score with the end of the game this many plies further off.
constexpr int delayMate(int score, int plies) {
  if (!isMateScore(score)) return score;
  return score > 0 ? score - plies : score + plies;
}

}  // namespace kinrow
