#include "engine/board/line_board.h"

#include <algorithm>

#include "engine/base/bits.h"

namespace kinrow {

LineBoard::LineBoard(const Position& position) : game_(position.game()) {
  if (position.stoneCount() == 0) return;
  for (int row = 0; row < game_.height(); ++row) {
    for (int column = 0; column < game_.width(); ++column) {
      const Stone stone = position.at({column, row});
      if (stone != Stone::kNone) toggle({column, row}, stone == Stone::kX ? kX : kO);
    }
  }
}

LineBits LineBoard::extent(Cell cell, int direction) const {
  const int rowsAbove = game_.height() - 1 - cell.row;
  int first = 0;
  int last = (direction == 1 ? game_.height() : game_.width()) - 1;
  if (direction >= 2) {
    first = std::max(first, cell.column - (direction == 2 ? cell.row : rowsAbove));
    last = std::min(last, cell.column + (direction == 2 ? rowsAbove : cell.row));
  }
  return (LineBits{2} << last) - (LineBits{1} << first);
}

LineBits LineBoard::winningRun(Cell cell, int direction, Side side) const {
  const auto& line = lines_[lineOf(cell, direction)];
  const LineBits bit = LineBits{1} << bitOf(cell, direction);
  const LineBits run = runAround(line[side] | bit, bit);
  return winningRunStarts(game_, side, run, line[opponent(side)]) != 0 ? run : 0;
}

bool LineBoard::hasWon(Side side) const {
  return std::ranges::any_of(lines_, [&](const auto& line) {
    return line[side] != 0 && winningRunStarts(game_, side, line[side], line[opponent(side)]) != 0;
  });
}

bool LineBoard::hasOverline(Side side) const {
  return std::ranges::any_of(
      lines_, [&](const auto& line) { return runStarts(line[side], game_.k() + 1) != 0; });
}

}  // namespace kinrow
