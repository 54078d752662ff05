#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace kinrow {

/// The weights of a fully connected layer, with each pair of inputs side by side as the processor
/// wants them.
template <int kInputs, int kOutputs>
struct alignas(64) DenseLayer {
  int16_t& weight(int input, int output) { return pairs[input / 2][2 * output + input % 2]; }

  std::array<std::array<int16_t, size_t{2} * kOutputs>, kInputs / 2> pairs;
};

/// A layer's outputs before they are scaled down, or its biases.
template <int kOutputs>
struct alignas(64) LayerSums : std::array<int32_t, kOutputs> {};

}  // namespace kinrow
