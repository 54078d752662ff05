#pragma once

#include <array>

#include "engine/game/game.h"

namespace kinrow {

/// A cell as one number, for indexing: 32 to a row on every board, so it fits in 10 bits.
using Square = int;

constexpr int kSquaresPerRow = 32;
constexpr int kSquareCount = kSquaresPerRow * kMaxBoardSide;

/// Off every board, yet safe to use as an index.
constexpr Square kNoSquare = kSquareCount - 1;

constexpr Square squareOf(Cell cell) {
  return cell.row * kSquaresPerRow + cell.column;
}
constexpr Cell cellOf(Square square) {
  return {square & 31, square >> 5};
}

/// kDirections as differences between squares.
constexpr std::array<int, 4> kSquareSteps{1, kSquaresPerRow, 1 + kSquaresPerRow,
                                          1 - kSquaresPerRow};

}  // namespace kinrow
