#pragma once

#include <cstdint>
#include <utility>

#include "engine/base/bits.h"

namespace kinrow {

/// The SplitMix64 finaliser: a reversible mix in which every input bit affects every output bit.
constexpr uint64_t mixBits(uint64_t word) {
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}

/// Seeded random numbers. Unlike <random>'s distributions, they are the same on every platform.
class Random {
 public:
  constexpr explicit Random(uint64_t seed) : state_(mixBits(seed)) {}

  constexpr uint64_t next() { return mixBits(state_ += kGoldenMultiplier); }

  constexpr Uint128 nextWide() {
    const uint64_t high = next();
    return joinHalves(high, next());
  }

  /// Uniform in [0, count).
  constexpr int below(int count) { return static_cast<int>(scaleToRange(next(), count)); }

  /// Uniform in [0, 1).
  constexpr double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <class List>
  auto pick(const List& list) {
    return list[scaleToRange(next(), list.size())];
  }

  template <class List>
  void shuffle(List& list) {
    for (auto left = list.size(); left > 1; --left) {
      std::swap(list[left - 1], list[scaleToRange(next(), left)]);
    }
  }

 private:
  uint64_t state_;
};

}  // namespace kinrow
