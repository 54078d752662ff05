#pragma once

#include <span>
#include <vector>

#include "engine/eval/gravity/gravity_weights.h"

namespace kinrow::gravity {

/// The network in floating point, or a gradient of it.
struct Model : Parameters<float> {
  static Model from(const Weights& weights);

  /// Where learning starts: noise.
  static Model untrained(uint64_t seed);

  Weights rounded() const;

  /// In the order of the file.
  std::span<float> values() { return {reinterpret_cast<float*>(this), Weights::kCount}; }
};

/// Adam.
class Optimiser {
 public:
  explicit Optimiser(const Model& /*model*/) : state_(2 * Weights::kCount + 1) {}

  /// Moves the model down the gradient, and zeroes that.
  void step(Model& model, Model& gradient, float rate);

  /// The running means, the running mean squares, and the steps of the warm-up so far.
  std::span<float> state() { return state_; }

 private:
  std::vector<float> state_;
};

}  // namespace kinrow::gravity
