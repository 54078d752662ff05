#pragma once

#include <vector>

#include "engine/eval/draw_model.h"
#include "engine/eval/small/small_network.h"

namespace kinrow::small {

class SmallEvaluator {
 public:
  SmallEvaluator(const Network& network, const PatternBoard& board)
      : network_(network), board_(board), sums_(board.game().cellCount() + 1) {}

  void reset();
  void rewind() { upToDate_ = std::min(upToDate_, board_.moveCount()); }
  static void prefetch(uint64_t /*key*/) {}

  int value() { return pointsOfLogit(network_.kernels.logit(head(), sums()), 2 * kWeightShift); }
  static Risks risks() { return {}; }

  /// This network does not see how much room is left to win in.
  double drawLogit() const { return drawLogitByRoom(board_.game(), board_.empties()); }

  void rate(MoveList& moves, RecentMoves recent) {
    network_.kernels.rate(head(), sums(), board_, recent, moves);
  }

 private:
  const Network::Head& head() const { return network_.heads[board_.toMove()]; }

  const Accumulator& sums() {
    for (; upToDate_ < board_.moveCount(); ++upToDate_) {
      network_.kernels.accumulate(network_, sums_[upToDate_], board_.changesOf(upToDate_),
                                  sums_[upToDate_ + 1]);
    }
    return sums_[upToDate_];
  }

  const Network& network_;
  const PatternBoard& board_;

  /// By the number of moves played; valid as far as upToDate_.
  std::vector<Accumulator> sums_;
  int upToDate_ = 0;
};

static_assert(Evaluator<SmallEvaluator>);

}  // namespace kinrow::small
