#pragma once

#include <array>
#include <vector>

#include "engine/game/game.h"

namespace kinrow {

/// Stones on a board and the side to move. It knows where a stone may land, but not who has won:
/// that is for GameState, which is fast, or the referee, which is plain.
class Position {
 public:
  explicit Position(const Game& game = {}) : game_(game) {}

  const Game& game() const { return game_; }
  Side toMove() const { return toMove_; }
  int stoneCount() const { return stoneCount_; }
  int emptyCount() const { return game_.cellCount() - stoneCount_; }
  int countOf(Side side) const;

  /// The passes in a row that led here.
  int passes() const { return passes_; }
  void setPasses(int count) { passes_ = count; }

  /// The cell must be on the board.
  Stone at(Cell cell) const { return stones_[game_.indexOf(cell)]; }

  /// These two are false off the board.
  bool holds(Cell cell, Side side) const {
    return game_.contains(cell) && at(cell) == stoneOf(side);
  }
  bool isEmpty(Cell cell) const { return game_.contains(cell) && at(cell) == Stone::kNone; }

  /// The number of stones stacked in a column, which is the row where the next one lands.
  int columnHeight(int column) const;

  /// Whether the cell is empty and, under gravity, rests on something.
  bool isOpen(Cell cell) const {
    return isEmpty(cell) && !(game_.hasGravity() && isEmpty(cell - Cell{0, 1}));
  }

  /// The open cells, by column and then by row. Renju's forbidden cells are among them.
  std::vector<Cell> openCells() const;

  /// Makes a move. Throws Error unless it is an open cell or, in Renju, a pass.
  void place(Cell move);

  /// Reverses `place`, but cannot know of a pass before a stone.
  void takeBack(Cell move);

  /// Whether the board is full or both sides have passed, which is a draw unless one has won.
  bool isExhausted() const { return emptyCount() == 0 || passes_ >= 2; }

  /// Sets up a board, one cell at a time. Throws Error for a cell off the board.
  void put(Cell cell, Stone stone);
  void setToMove(Side side) { toMove_ = side; }

  /// Throws Error if a set-up board under gravity has a stone above an empty cell.
  void requireNoFloatingStone() const;

  friend bool operator==(const Position&, const Position&) = default;

 private:
  void requireOnBoard(Cell cell) const;

  Game game_;
  Side toMove_ = kX;
  int stoneCount_ = 0;
  int passes_ = 0;
  std::array<Stone, kMaxCells> stones_{};
};

}  // namespace kinrow
