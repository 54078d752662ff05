#pragma once

#include <array>
#include <cstddef>

// The arithmetic of the trainers that need no Eigen.

namespace kinrow::lanes {

/// Without the pragma, the compiler unrolls so short a loop instead of vectorising it.
template <size_t kSize, class Step>
void forEachLane(Step step) {
#pragma omp simd
  for (size_t at = 0; at < kSize; ++at) step(at);
}

template <size_t kSize>
void addScaled(std::array<float, kSize>& sum, float scale, const std::array<float, kSize>& term) {
  forEachLane<kSize>([&](size_t at) { sum[at] += scale * term[at]; });
}

template <size_t kSize>
float dot(const std::array<float, kSize>& a, const std::array<float, kSize>& b) {
  std::array<float, 4> sums{};
  for (size_t first = 0; first < kSize; first += 4) {
    forEachLane<4>([&](size_t at) { sums[at] += a[first + at] * b[first + at]; });
  }
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

/// Adds a fully connected layer's sums to its biases. The matrix has a row for each input.
template <class Matrix, class Outputs, class Inputs>
Outputs applyLayer(const Matrix& matrix, Outputs outputs, const Inputs& inputs) {
  for (size_t input = 0; input < inputs.size(); ++input) {
    addScaled(outputs, inputs[input], matrix[input]);
  }
  return outputs;
}

/// Adds to the slopes of a layer's weights, and a share to those of its inputs.
template <class Matrix, class Inputs, class Outputs>
void unapplyLayer(const Matrix& matrix, const Inputs& inputs, const Outputs& slopes,
                  Matrix& matrixSlopes, Inputs& inputSlopes, float share = 1) {
  for (size_t input = 0; input < inputs.size(); ++input) {
    addScaled(matrixSlopes[input], inputs[input], slopes);
    inputSlopes[input] += share * dot(matrix[input], slopes);
  }
}

}  // namespace kinrow::lanes
