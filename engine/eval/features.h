#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/eval/evaluator.h"

// The inputs that both networks and their trainers share.

namespace kinrow {

template <class T, int kRows, int kColumns>
using Array2d = std::array<std::array<T, kColumns>, kRows>;

/// Rows and columns share their weights, and so do the diagonals.
constexpr int lineKindOf(int direction) {
  return direction / 2;
}

/// The same cell with the sides exchanged.
constexpr CellShapes exchangeSides(CellShapes shapes) {
  return (shapes & shapeBitsOf(kX)) << 4 | (shapes & shapeBitsOf(kO)) >> 4;
}

/// The shapes with this side's as the low ones.
constexpr CellShapes seenBy(Side side, CellShapes shapes) {
  return side == kX ? shapes : exchangeSides(shapes);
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

/// What a move's place beside the recent moves adds to its prior.
class NearnessPriors {
 public:
  NearnessPriors() = default;

  /// From weights with this many bits after the binary point.
  NearnessPriors(const Array2d<int16_t, 2, kOffsetKinds>& weights, int fractionBits) {
    for (int age = 0; age < 2; ++age) {
      const auto prior = [&](int kind) {
        return static_cast<int16_t>(weights[age][kind] >> (fractionBits - kPriorShift));
      };
      priors_[age].fill(prior(0));
      for (int row = -kNearReach; row <= kNearReach; ++row) {
        for (int column = -kNearReach; column <= kNearReach; ++column) {
          priors_[age][kSquareCount + squareOf({column, row})] = prior(offsetKindOf({column, row}));
        }
      }
    }
  }

  int of(Square square, RecentMoves recent) const {
    return priors_[0][kSquareCount + square - recent[0]] +
           priors_[1][kSquareCount + square - recent[1]];
  }

 private:
  /// By the difference between two squares, plus kSquareCount.
  Array2d<int16_t, 2, 2 * kSquareCount> priors_{};
};

}  // namespace kinrow
