#pragma once

#include "engine/base/assertion.h"
#include "engine/base/fixed_vector.h"
#include "engine/board/square.h"

namespace kinrow {

/// A move with its rating in the bits above its square, so that the better move is the greater.
using RatedMove = int;
using MoveList = FixedVector<RatedMove, kMaxCells>;

constexpr int kSquareBits = 10;

constexpr RatedMove rated(Square square, int rating) {
  KINROW_ASSERT(square >= 0 && square < kSquareCount);
  return rating * (1 << kSquareBits) + square;
}
constexpr Square squareIn(RatedMove move) {
  return move & ((1 << kSquareBits) - 1);
}
constexpr int ratingIn(RatedMove move) {
  return move >> kSquareBits;
}

}  // namespace kinrow
