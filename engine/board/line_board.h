#pragma once

#include <array>
#include <cstdint>

#include "engine/base/assertion.h"
#include "engine/game/position.h"

namespace kinrow {

/// One bit for each cell of a row, column or diagonal.
using LineBits = uint32_t;

/// The bits from which a run of at least `length` set bits goes upwards.
constexpr LineBits runStarts(LineBits bits, int length) {
  int covered = 1;
  for (; 2 * covered <= length; covered *= 2) bits &= bits >> covered;
  return bits & (bits >> (length - covered));
}

/// The win checker for one line: the lowest bit of each winning run in `own`.
inline LineBits winningRunStarts(const Game& game, Side side, LineBits own, LineBits enemy) {
  const int k = game.k();
  const LineBits starts = runStarts(own, k) & ~(own << 1);
  if (starts == 0) return 0;
  const LineBits overlines = starts & (own >> k);
  const LineBits closed = game.closedRunFails() ? (enemy << 1) & (enemy >> k) : 0;
  return starts & ~closed & ~(game.overlineWins(side) ? 0 : overlines);
}

/// A bitboard of any size: one word per side for each row, column and diagonal. A move changes
/// four words, and the win test shifts just those four.
class LineBoard {
 public:
  /// Rows, columns, rising and falling diagonals, in that order.
  static constexpr int kLineCount = 2 * kMaxBoardSide + 2 * (2 * kMaxBoardSide - 1);

  /// The line through a cell in one of kDirections.
  static constexpr int lineOf(Cell cell, int direction) {
    switch (direction) {
      case 0: return cell.row;
      case 1: return kMaxBoardSide + cell.column;
      case 2: return 3 * kMaxBoardSide - 1 + cell.column - cell.row;
      default: return 4 * kMaxBoardSide - 1 + cell.column + cell.row;
    }
  }

  /// The cell's bit in that line. One step in the direction is one bit up.
  static constexpr int bitOf(Cell cell, int direction) {
    return direction == 1 ? cell.row : cell.column;
  }

  explicit LineBoard(const Position& position);

  const Game& game() const { return game_; }
  LineBits stones(Side side, int line) const { return lines_[line][side]; }

  bool holds(Cell cell, Side side) const {
    return (lines_[cell.row][side] >> cell.column & 1) != 0;
  }

  /// The bits of the line through a cell that are on the board.
  LineBits extent(Cell cell, int direction) const;

  /// Adds a stone, or removes one that is there.
  void toggle(Cell cell, Side side) {
    KINROW_ASSERT(game_.contains(cell) && !holds(cell, opponent(side)));
    for (int direction = 0; direction < 4; ++direction) {
      lines_[lineOf(cell, direction)][side] ^= LineBits{1} << bitOf(cell, direction);
    }
  }

  /// The winning run that a stone of `side` on the cell is, or would be, part of; or 0.
  LineBits winningRun(Cell cell, int direction, Side side) const;

  /// Whether a stone of `side` on the cell wins, or would. No earlier run may be winning.
  bool winsAt(Cell cell, Side side) const {
    LineBits starts = 0;
    for (int direction = 0; direction < 4; ++direction) {
      const auto& line = lines_[lineOf(cell, direction)];
      const LineBits own = line[side] | LineBits{1} << bitOf(cell, direction);
      starts |= winningRunStarts(game_, side, own, line[opponent(side)]);
    }
    return starts != 0;
  }

  /// Whether `side` has a winning run anywhere.
  bool hasWon(Side side) const;

  /// Whether `side` has more than K in a row anywhere.
  bool hasOverline(Side side) const;

  friend bool operator==(const LineBoard&, const LineBoard&) = default;

 private:
  Game game_;
  std::array<std::array<LineBits, 2>, kLineCount> lines_{};
};

/// The unbroken run of set bits around `bit`, which must be set.
constexpr LineBits runAround(LineBits bits, LineBits bit) {
  KINROW_ASSERT((bits & bit) != 0);
  LineBits run = bits & ~(bits + bit);
  while ((bits & ~run & (run >> 1)) != 0) run |= run >> 1;
  return run;
}

}  // namespace kinrow
