#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "engine/board/square.h"
#include "engine/board/threat.h"

namespace kinrow {

// The network; docs/learning.md has a picture. Each empty cell adds up a row of weights for each of
// its four lines. Clipped and summed over the board, once for each side, these are the features.
// One small layer turns the features into a value, another into what a good move looks like now.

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

/// A move's prior is in these units of the logarithm of its chance to be best.
constexpr int kPriorShift = 6;
constexpr int kPriorUnit = 1 << kPriorShift;

/// Rows and columns share their weights, and so do the diagonals.
constexpr int lineKindOf(int direction) {
  return direction / 2;
}

/// The same cell with the sides exchanged.
constexpr CellShapes exchangeSides(CellShapes shapes) {
  return (shapes & shapeBitsOf(kX)) << 4 | (shapes & shapeBitsOf(kO)) >> 4;
}

/// Whether either side would make at least a two here. Other cells add nothing to the features,
/// which is why one network serves every size of board.
constexpr bool isLively(CellShapes shapes) {
  constexpr CellShapes kNibbles = 0x11111111;
  constexpr CellShapes kToEight = 8 - static_cast<int>(Shape::kClosedTwo);
  return ((((shapes & 7 * kNibbles) + kToEight * kNibbles) | shapes) & 8 * kNibbles) != 0;
}

/// The ways in which a cell can lie to a recent move, up to symmetry; 0 if far from it.
constexpr int kNearReach = 4;
constexpr int kOffsetKinds = (kNearReach + 1) * (kNearReach + 1);
inline int offsetKindOf(Cell step) {
  const int across = std::abs(step.column);
  const int up = std::abs(step.row);
  if (std::max(across, up) > kNearReach) return 0;
  return std::max(across, up) * (kNearReach + 1) + std::min(across, up);
}

/// The opponent's last move, and the mover's own before that. kNoSquare where there is none.
using RecentMoves = std::array<Square, 2>;

/// One side's weights, as integers in the engine and as floats in the trainer. In a ShapePair the
/// side's own shape is the low one, and among the features its own channels come first.
template <class T>
struct SideWeights {
  template <int kRows, int kColumns>
  using Matrix = std::array<std::array<T, kColumns>, kRows>;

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

/// The contents of a weight file. The sides differ only in Renju.
struct Weights {
  static constexpr size_t kCount = 2 * sizeof(SideWeights<int16_t>) / sizeof(int16_t);
  using Flat = std::array<int16_t, kCount>;

  /// The built-in weights for a rule: Renju's, Caro's, or else freestyle's.
  static Weights embeddedFor(const Game& game);

  /// These two throw Error, naming the file, unless it is a whole weight file.
  static Weights load(const std::string& path);
  static Weights decode(std::string_view bytes, std::string_view name);

  std::string encode() const;

  std::array<SideWeights<int16_t>, 2> sides;
};

}  // namespace kinrow
