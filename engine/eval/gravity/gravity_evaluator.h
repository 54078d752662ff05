#pragma once

#include <optional>

#include "engine/eval/gravity/gravity_network.h"

namespace kinrow::gravity {

/// Every move changes the parity of every cell, so nothing is kept from one position to the next.
class GravityEvaluator {
 public:
  GravityEvaluator(const Network& network, const PatternBoard& board)
      : network_(network), board_(board) {}

  void reset() { key_.reset(); }
  void rewind() {}
  static void prefetch(uint64_t /*key*/) {}

  int value() { return pointsOfLogit(logit(kValue), 2 * kWeightShift); }
  static Risks risks() { return {}; }
  double drawLogit() { return static_cast<double>(logit(kDraw)) / (kWeightUnit * kWeightUnit); }

  void rate(MoveList& moves, RecentMoves /*recent*/) {
    network_.kernels.rate(network_, activations(), moves);
  }

 private:
  int32_t logit(Output output) { return network_.kernels.logit(network_, activations(), output); }

  const Activations& activations() {
    if (key_ != board_.key()) network_.kernels.readColumns(network_, board_, activations_);
    key_ = board_.key();
    return activations_;
  }

  Activations activations_{};
  const Network& network_;
  const PatternBoard& board_;

  /// Of the position that the activations are for.
  std::optional<uint64_t> key_;
};

static_assert(Evaluator<GravityEvaluator>);

}  // namespace kinrow::gravity
