#pragma once

#include "engine/game/symmetry.h"

namespace kinrow {

/// The symmetry that does `first` and then `second`.
constexpr int composeSymmetries(int first, int second) {
  const int exchanged = (second & 4) | (second & 1) << 1 | (second & 2) >> 1;
  return first ^ ((first & 4) != 0 ? exchanged : second);
}

/// Only the quarter turns are not their own inverses.
constexpr int inverseSymmetry(int symmetry) {
  return symmetry == 5 || symmetry == 6 ? 11 - symmetry : symmetry;
}

}  // namespace kinrow
