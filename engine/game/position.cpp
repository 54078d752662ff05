#include "engine/game/position.h"

#include <algorithm>

#include "engine/base/assertion.h"
#include "engine/base/error.h"

namespace kinrow {

int Position::countOf(Side side) const {
  return static_cast<int>(std::ranges::count(stones_, stoneOf(side)));
}

int Position::columnHeight(int column) const {
  int row = 0;
  while (row < game_.height() && at({column, row}) != Stone::kNone) ++row;
  return row;
}

std::vector<Cell> Position::openCells() const {
  std::vector<Cell> cells;
  cells.reserve(game_.hasGravity() ? game_.width() : emptyCount());
  for (int column = 0; column < game_.width(); ++column) {
    for (int row = 0; row < game_.height(); ++row) {
      if (at({column, row}) != Stone::kNone) continue;
      cells.push_back({column, row});
      if (game_.hasGravity()) break;
    }
  }
  KINROW_ASSERT(game_.hasGravity() || std::ssize(cells) == emptyCount());
  return cells;
}

void Position::place(Cell move) {
  if (move == kPass) {
    if (!game_.isRenju()) throw Error("only Renju has passes, not " + game_.spec());
    ++passes_;
  } else if (isOpen(move)) {
    stones_[game_.indexOf(move)] = stoneOf(toMove_);
    ++stoneCount_;
    passes_ = 0;
  } else {
    requireOnBoard(move);
    throw Error(toString(move) + (isEmpty(move) ? " would be a floating stone" : " is occupied"));
  }
  toMove_ = opponent(toMove_);
}

void Position::takeBack(Cell move) {
  KINROW_ASSERT(move == kPass || at(move) != Stone::kNone);
  if (move != kPass) put(move, Stone::kNone);
  passes_ = std::max(passes_ - 1, 0);
  toMove_ = opponent(toMove_);
}

void Position::put(Cell cell, Stone stone) {
  requireOnBoard(cell);
  Stone& slot = stones_[game_.indexOf(cell)];
  if (slot != Stone::kNone) --stoneCount_;
  if (stone != Stone::kNone) ++stoneCount_;
  slot = stone;
}

void Position::requireNoFloatingStone() const {
  if (!game_.hasGravity()) return;
  for (int index = game_.width(); index < game_.cellCount(); ++index) {
    if (stones_[index] != Stone::kNone && stones_[index - game_.width()] == Stone::kNone) {
      throw Error("floating stone at " + toString(game_.cellAt(index)));
    }
  }
}

void Position::requireOnBoard(Cell cell) const {
  if (!game_.contains(cell)) {
    throw Error(toString(cell) + " is off the " + game_.shape() + " board");
  }
}

}  // namespace kinrow
