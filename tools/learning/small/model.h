#pragma once

#include "engine/eval/small/small_weights.h"
#include "tools/learning/small/examples.h"

namespace kinrow::small {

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

}  // namespace kinrow::small
