#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace kinrow {

__extension__ using Uint128 = unsigned __int128;

constexpr uint64_t lowHalf(Uint128 word) {
  return static_cast<uint64_t>(word);
}
constexpr uint64_t highHalf(Uint128 word) {
  return static_cast<uint64_t>(word >> 64);
}
constexpr Uint128 joinHalves(uint64_t high, uint64_t low) {
  return Uint128{high} << 64 | low;
}

template <class Word>
constexpr bool hasSeveralBits(Word word) {
  return (word & (word - 1)) != 0;
}

template <class Word>
constexpr Word lowestBit(Word word) {
  return word & (~word + 1);
}

/// The word must not be zero.
constexpr int lowestIndex(uint32_t word) {
  return __builtin_ctz(word);
}
constexpr int lowestIndex(uint64_t word) {
  return __builtin_ctzll(word);
}
constexpr int lowestIndex(Uint128 word) {
  return lowHalf(word) != 0 ? lowestIndex(lowHalf(word)) : 64 + lowestIndex(highHalf(word));
}

/// Removes the lowest bit of a non-zero word and returns its index.
template <class Word>
constexpr int popLowestIndex(Word& word) {
  const int index = lowestIndex(word);
  word &= word - 1;
  return index;
}

/// Maps a well-mixed word to [0, count) by its high bits, without a division.
constexpr size_t scaleToRange(uint64_t mixed, size_t count) {
  // On a 32-bit target, such as WebAssembly, the wide product would be a call.
  if constexpr (sizeof(size_t) == 4) {
    return ((mixed >> 32) * count + ((mixed & UINT32_MAX) * count >> 32)) >> 32;
  }
  return highHalf(Uint128{mixed} * count);
}

/// 2^64 over the golden ratio. It is odd, so multiplying by it loses no information.
constexpr uint64_t kGoldenMultiplier = 0x9e3779b97f4a7c15;

}  // namespace kinrow
