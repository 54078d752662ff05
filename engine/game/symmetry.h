#pragma once

#include <utility>

#include "engine/base/assertion.h"
#include "engine/game/game.h"

namespace kinrow {

constexpr int kMaxSymmetries = 8;

/// How many reflections and rotations leave the game unchanged, the identity included.
inline int symmetryCount(const Game& game) {
  if (game.hasGravity()) return 2;
  return game.width() == game.height() ? kMaxSymmetries : 4;
}

/// Applies symmetry number 0 (the identity) to symmetryCount(game) - 1.
inline Cell transform(const Game& game, int symmetry, Cell cell) {
  KINROW_ASSERT(symmetry >= 0 && symmetry < symmetryCount(game) && game.contains(cell));
  if ((symmetry & 1) != 0) cell.column = game.width() - 1 - cell.column;
  if ((symmetry & 2) != 0) cell.row = game.height() - 1 - cell.row;
  if ((symmetry & 4) != 0) std::swap(cell.column, cell.row);
  return cell;
}

}  // namespace kinrow
