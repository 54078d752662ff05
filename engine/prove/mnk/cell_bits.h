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

constexpr int firstCell(uint64_t cells) {
  return std::countr_zero(cells);
}
constexpr int firstCell(Uint128 cells) {
  return lowHalf(cells) != 0 ? firstCell(lowHalf(cells)) : 64 + firstCell(highHalf(cells));
}

template <class Word>
constexpr int popCell(Word& cells) {
  const int cell = firstCell(cells);
  cells &= cells - 1;
  return cell;
}

}  // namespace kinrow
