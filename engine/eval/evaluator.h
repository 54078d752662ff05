#pragma once

#include <vector>

#include "engine/base/estimate.h"
#include "engine/eval/network.h"

namespace kinrow {

/// No evaluation goes beyond this many points.
constexpr int kLargestEvaluation = 2500;

/// Runs the network on one board as it is played on. A move costs nothing here until a position
/// after it is evaluated, and many never are.
class Evaluator {
 public:
  Evaluator(const Network& network, const PatternBoard& board)
      : network_(network), board_(board), sums_(board.game().cellCount() + 1) {}

  /// Call after the board's reset.
  void reset();

  /// Call after moves are undone, before others are played.
  void rewind() { upToDate_ = std::min(upToDate_, board_.moveCount()); }

  /// In the points of an Estimate.
  int value() {
    const int64_t logit = network_.kernels.logit(head(), sums());
    const auto points = logit * static_cast<int>(Estimate::kPointsPerLogit) >> 2 * kWeightShift;
    return std::clamp(static_cast<int>(points), -kLargestEvaluation, kLargestEvaluation);
  }

  void rate(MoveList& moves, RecentMoves recent) {
    network_.kernels.rate(head(), sums(), board_, recent, moves);
  }

 private:
  const Network::Head& head() const { return network_.heads[board_.toMove()]; }

  const FeatureSums& sums() {
    for (; upToDate_ < board_.moveCount(); ++upToDate_) {
      network_.kernels.accumulate(network_, sums_[upToDate_], board_.changesOf(upToDate_),
                                  sums_[upToDate_ + 1]);
    }
    return sums_[upToDate_];
  }

  const Network& network_;
  const PatternBoard& board_;

  /// By the number of moves played; valid as far as upToDate_.
  std::vector<FeatureSums> sums_;
  int upToDate_ = 0;
};

}  // namespace kinrow
