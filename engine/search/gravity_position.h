#pragma once

#include "engine/base/assertion.h"
#include "engine/board/candidates.h"
#include "engine/eval/evaluator.h"
#include "engine/runtime/stop_control.h"

namespace kinrow {

/// The search's position, evaluation and move generation under gravity. It has the methods of
/// FreePosition.
class GravityPosition {
 public:
  explicit GravityPosition(const Game& game) : board_(game) {}

  const PatternBoard& board() const { return board_; }
  void reset(const Position& position);
  void play(Square square) {
    KINROW_ASSERT(isLegal(square));
    board_.play(square);
    ++heights_[cellOf(square).column];
  }
  void undo() {
    --heights_[cellOf(board_.changesOf(board_.moveCount() - 1)[0].square).column];
    board_.undo();
  }

  bool isLegal(Square square) const {
    const Cell cell = cellOf(square);
    return board_.game().contains(cell) && heights_[cell.column] == cell.row;
  }

  Situation assess() const;
  int evaluate() const;

  /// No draws were fitted for gravity.
  static double drawLogit() { return -HUGE_VAL; }

  /// Forced moves are all that gravity leaves of a VCF, and the search follows those.
  static Situation searchVcf(NodeCounter& /*counter*/) { return {}; }

  Breadth generate(Situation situation, Breadth breadth, RecentMoves recent, MoveList& moves) const;

 private:
  int worthOfColumn(int column, Side side) const;
  int worthOfShapes(Square square, Side side) const;

  PatternBoard board_;
  std::array<int, kMaxBoardSide> heights_{};
};

}  // namespace kinrow
