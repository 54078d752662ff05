#pragma once

#include "engine/base/bits.h"

// A set of cells is a 64-bit or 128-bit word, with a bit for each Game::indexOf.

namespace kinrow {

template <class Word>
constexpr int kBitsIn = 8 * sizeof(Word);

constexpr int countCells(uint64_t cells) {
  return std::popcount(cells);
}
constexpr int countCells(Uint128 cells) {
  return std::popcount(lowHalf(cells)) + std::popcount(highHalf(cells));
}

}  // namespace kinrow
