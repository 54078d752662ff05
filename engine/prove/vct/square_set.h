#pragma once

#include <array>

#include "engine/board/pattern_board.h"

namespace kinrow {

/// Some cells of a board, as a word for each row.
struct SquareSet {
  std::array<LineBits, kMaxBoardSide> rows{};

  void add(Square square) { rows[square >> 5] |= LineBits{1} << (square & 31); }
  void addAll() { rows.fill(~LineBits{0}); }
  bool has(Square square) const { return (rows[square >> 5] >> (square & 31) & 1) != 0; }

  template <class Visit>
  void forEachEmpty(const PatternBoard& board, Visit visit) const {
    for (int row = 0; row < board.game().height(); ++row) {
      for (LineBits cells = rows[row] & board.emptyInRow(row); cells != 0;) {
        visit(squareOf({popLowestIndex(cells), row}));
      }
    }
  }
};

}  // namespace kinrow
