#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/eval/features.h"

// The network for any K; docs/network.md has a picture. Each empty cell adds up a row of weights
// for each of its four lines. Clipped and summed over the board, once for each side, these are the
// features. One small layer turns them into a value, another into what a good move looks like now.

namespace kinrow::small {

constexpr int kChannels = 16;
constexpr int kFeatures = 2 * kChannels;
constexpr int kHiddenUnits = 32;
constexpr int kPolicyChannels = 16;

/// Weights and activations are stored as multiples of 1 / kWeightUnit. The limits keep every sum
/// within its integer type.
constexpr int kWeightShift = 9;
constexpr int kWeightUnit = 1 << kWeightShift;
constexpr int kWeightLimit = 4 * kWeightUnit;
constexpr int kCellLimit = 2 * kWeightUnit;
constexpr int kHiddenLimit = 32 * kWeightUnit - 1;
constexpr int kContextLimit = 16 * kWeightUnit - 1;

/// A feature is its sum over the board, shifted down by this.
constexpr int kPoolingShift = 2;

/// Whether either side would make at least a two here. Other cells add nothing to the features,
/// which is why one network serves every size of board.
constexpr bool isActive(CellShapes shapes) {
  constexpr CellShapes kNibbles = 0x11111111;
  constexpr CellShapes kToEight = 8 - static_cast<int>(Shape::kClosedTwo);
  return ((((shapes & 7 * kNibbles) + kToEight * kNibbles) | shapes) & 8 * kNibbles) != 0;
}

/// One side's weights, as integers in the engine and as floats in the trainer. In a ShapePair the
/// side's own shape is the low one, and among the features its own channels come first.
template <class T>
struct SideWeights {
  template <int kRows, int kColumns>
  using Matrix = Array2d<T, kRows, kColumns>;

  std::array<Matrix<256, kChannels>, 2> valueRows;
  std::array<Matrix<256, kPolicyChannels>, 2> policyRows;
  Matrix<kFeatures, kHiddenUnits> hidden;
  std::array<T, kHiddenUnits> hiddenBias;
  std::array<T, kHiddenUnits> output;
  Matrix<kFeatures, kPolicyChannels> context;
  std::array<T, kPolicyChannels> contextBias;
  Matrix<2, kOffsetKinds> nearRecentMove;
  T outputBias;
};

/// The sides differ only in Renju.
struct Weights {
  static constexpr size_t kCount = 2 * sizeof(SideWeights<int16_t>) / sizeof(int16_t);
  using Flat = std::array<int16_t, kCount>;

  std::array<SideWeights<int16_t>, 2> sides;
};

}  // namespace kinrow::small
