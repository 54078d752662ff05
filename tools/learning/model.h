#pragma once

#include "engine/eval/weights.h"
#include "tools/learning/examples.h"

namespace kinrow {

/// Sums over some examples.
struct Losses {
  double value = 0;
  double policy = 0;
  size_t positions = 0;
  size_t choices = 0;
  size_t rightChoices = 0;
};

/// The network in floating point, or a gradient of it.
struct Model {
  static Model from(const Weights& weights);

  /// Where learning starts: longer shapes are better, and the other channels are noise.
  static Model untrained(uint64_t seed);

  Weights rounded() const;

  /// Adds the example's losses, and their gradient if that is not null.
  void assess(const Example& example, Losses& losses, Model* gradient) const;

  std::array<SideWeights<float>, 2> sides{};
};

/// All of a side's weights, in the order of the file.
std::span<float> flatten(SideWeights<float>& weights);

}  // namespace kinrow
