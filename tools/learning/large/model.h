#pragma once

#include <Eigen/Core>

#include "engine/eval/large/large_weights.h"

namespace kinrow::large {

/// The network in floating point, or a gradient of it.
using Model = Parameters<float>;

/// Where learning starts: longer shapes count for more, in random directions.
Model untrainedModel(const Architecture& architecture, uint64_t seed);

/// With `sidesDiffer`, each side gets a copy of weights that they shared.
Model modelOf(const Weights& weights, bool sidesDiffer);

/// The same network in a larger architecture, whose new parts add nothing until they are trained.
Weights grownWeights(const Weights& weights, const Architecture& architecture, uint64_t seed);

Weights roundedWeights(const Model& model);

// Eigen's views of the parts of a model. A layer is stored by input, so it maps to a matrix that
// takes a column of inputs to a column of outputs.

template <int kSize>
using Vector = Eigen::Matrix<float, kSize, 1>;

template <size_t kSize>
auto vectorOf(const std::array<float, kSize>& values) {
  return Eigen::Map<const Vector<int{kSize}>>(values.data());
}
template <size_t kSize>
auto vectorOf(std::array<float, kSize>& values) {
  return Eigen::Map<Vector<int{kSize}>>(values.data());
}

template <size_t kInputs, size_t kOutputs>
auto matrixOf(const std::array<std::array<float, kOutputs>, kInputs>& layer) {
  return Eigen::Map<const Eigen::Matrix<float, int{kOutputs}, int{kInputs}>>(layer[0].data());
}
template <size_t kInputs, size_t kOutputs>
auto matrixOf(std::array<std::array<float, kOutputs>, kInputs>& layer) {
  return Eigen::Map<Eigen::Matrix<float, int{kOutputs}, int{kInputs}>>(layer[0].data());
}

inline auto arrayOf(std::span<float> values) {
  return Eigen::Map<Eigen::ArrayXf>(values.data(), std::ssize(values));
}

}  // namespace kinrow::large
