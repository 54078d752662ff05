#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "engine/base/bits.h"
#include "engine/board/square.h"
#include "engine/game/position.h"
#include "engine/game/symmetry.h"

namespace kinrow {

/// A 128-bit key that all the reflections and rotations of a position share. Up to kMostExactCells
/// it is the position itself, written in base 3; beyond that it is a hash.
class SymmetricKey {
 public:
  static constexpr int kMostExactCells = 80;

  explicit SymmetricKey(const Game& game);

  void reset(const Position& position);

  /// Adds a stone, or with `sign` -1 takes it away.
  void add(Square square, Side side, int sign = 1) {
    for (int symmetry = 0; symmetry < symmetries_; ++symmetry) {
      images_[symmetry] += (weights_[square][symmetry] << side) * sign;
    }
  }

  Uint128 key(Side toMove) const {
    return *std::min_element(images_.begin(), images_.begin() + symmetries_) * 2 + toMove;
  }

 private:
  using Images = std::array<Uint128, kMaxSymmetries>;

  int symmetries_;
  std::vector<Images> weights_;
  Images images_{};
};

}  // namespace kinrow
