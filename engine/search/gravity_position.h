#pragma once

#include "engine/base/assertion.h"
#include "engine/board/candidates.h"
#include "engine/board/drops.h"
#include "engine/board/threat_space.h"
#include "engine/eval/gravity/gravity_evaluator.h"
#include "engine/runtime/stop_control.h"

namespace kinrow {

/// The search's position, evaluation and move generation under gravity. It has the methods of
/// FreePosition.
class GravityPosition {
 public:
  GravityPosition(const Game& game, const gravity::Network& network)
      : board_(game), evaluator_(network, board_) {}

  const PatternBoard& board() const { return board_; }
  void reset(const Position& position) {
    board_.reset(position);
    evaluator_.reset();
  }
  void play(Square square) {
    KINROW_ASSERT(isLegal(square));
    board_.play(square);
  }
  void undo() { board_.undo(); }

  bool isLegal(Square square) const {
    const Cell cell = cellOf(square);
    return board_.game().contains(cell) && board_.columnHeight(cell.column) == cell.row;
  }

  /// The cells that a three needs are seldom playable.
  static bool makesThree(Square /*square*/) { return false; }
  static bool makesFour(Square /*square*/) { return false; }

  Situation assess() const { return assessDrops(board_); }
  int evaluate() { return evaluator_.value(); }
  static Risks risks() { return gravity::GravityEvaluator::risks(); }
  double drawLogit() { return evaluator_.drawLogit(); }

  /// Forced moves are all that gravity leaves of a VCF, and the search follows those.
  static ThreatSequence findAttack(NodeCounter& /*counter*/) { return {}; }

  Breadth generate(Situation /*situation*/, Breadth /*breadth*/, RecentMoves recent,
                   MoveList& moves) {
    listDrops(board_, moves);
    evaluator_.rate(moves, recent);
    return Breadth::kAll;
  }

 private:
  PatternBoard board_;
  gravity::GravityEvaluator evaluator_;
};

}  // namespace kinrow
