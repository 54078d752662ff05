#pragma once

#include <array>
#include <cstdint>

#include "engine/eval/features.h"

// The network for games with gravity; docs/network.md has a picture. A cell matters only once those
// below it are filled, so each column is read from its top down to the playable cell, and each cell
// may pass on, change or cancel what the higher ones have found.

namespace kinrow::gravity {

constexpr int kChannels = 32;
constexpr int kHiddenUnits = 32;

/// Weights and activations are stored as multiples of 1 / kWeightUnit. The limits keep every sum
/// within its integer type.
constexpr int kWeightShift = 9;
constexpr int kWeightUnit = 1 << kWeightShift;
constexpr int kWeightLimit = 4 * kWeightUnit;
constexpr int kCellLimit = 2 * kWeightUnit;
constexpr int kHiddenLimit = 16 * kWeightUnit - 1;

/// A feature is its sum over the columns, shifted down by this.
constexpr int kPoolingShift = 1;

/// Zugzwang decides who gets a cell, by the parities of the empty cells in all and above it.
constexpr int kParities = 4;
constexpr int parityOf(int empties, int cellsAbove) {
  return 2 * (empties & 1) + (cellsAbove & 1);
}

/// The row, the column and the diagonals of a playable cell, and then the row and the diagonals of
/// a higher one. That one's column is left out, as it holds nothing but what the playable cell
/// sees.
constexpr int kLineKinds = 5;
constexpr std::array<int, 4> kPlayableLines{0, 1, 2, 2};
constexpr std::array<int, 4> kHigherLines{3, -1, 4, 4};

/// The empty cells below a cell, and the columns beside it. The last class takes all the rest.
constexpr int kDepths = 8;
constexpr int kMargins = 5;
constexpr int depthClassOf(int cellsBelow) {
  return std::min(cellsBelow, kDepths - 1);
}
constexpr int marginOf(int column, int width) {
  return std::min({column, width - 1 - column, kMargins - 1});
}

/// How much room is left to win in.
constexpr int kRooms = 12;
constexpr int roomOf(int empties) {
  return std::min(empties / 8, kRooms - 1);
}

enum Output : uint8_t { kValue, kDraw };

/// As integers in the engine and as floats in the trainer. All is seen by the side to move.
template <class T>
struct Parameters {
  template <int kRows, int kColumns>
  using Matrix = Array2d<T, kRows, kColumns>;

  /// A row for each shape of the mover's, and then for each of the opponent's.
  std::array<std::array<Matrix<32, kChannels>, kLineKinds>, kParities> shapes;
  std::array<Matrix<kDepths, kChannels>, kParities> depths;
  Matrix<kMargins, kChannels> margins;

  /// What a cell takes over from the one above.
  std::array<T, kChannels> carry;

  Matrix<kChannels, kHiddenUnits> first;

  /// By the parity of the empty cells, and by the room.
  std::array<Matrix<kRooms, kHiddenUnits>, 2> firstBias;
  Matrix<kHiddenUnits, kHiddenUnits> second;
  std::array<T, kHiddenUnits> secondBias;
  Matrix<2, kHiddenUnits> outputs;
  std::array<T, 2> outputBias;
  Matrix<kHiddenUnits, kChannels> context;
  std::array<T, kChannels> contextBias;
};

struct Weights : Parameters<int16_t> {
  static constexpr size_t kCount = sizeof(Parameters<int16_t>) / sizeof(int16_t);
  using Flat = std::array<int16_t, kCount>;
};

}  // namespace kinrow::gravity
