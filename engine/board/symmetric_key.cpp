#include "engine/board/symmetric_key.h"

#include "engine/base/random.h"

namespace kinrow {

SymmetricKey::SymmetricKey(const Game& game)
    : symmetries_(symmetryCount(game)),
      weights_(static_cast<size_t>(game.height()) * kSquaresPerRow) {
  Random random(0);
  Uint128 weight = 1;
  for (int index = 0; index < game.cellCount(); ++index, weight *= 3) {
    if (game.cellCount() > kMostExactCells) weight = random.nextWide();
    for (int symmetry = 0; symmetry < symmetries_; ++symmetry) {
      weights_[squareOf(transform(game, symmetry, game.cellAt(index)))][symmetry] = weight;
    }
  }
}

void SymmetricKey::reset(const Position& position) {
  images_ = {};
  for (int index = 0; index < position.game().cellCount(); ++index) {
    const Cell cell = position.game().cellAt(index);
    for (const Side side : {kX, kO}) {
      if (position.holds(cell, side)) add(squareOf(cell), side);
    }
  }
}

}  // namespace kinrow
