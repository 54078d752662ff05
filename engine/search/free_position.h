#pragma once

#include "engine/board/candidates.h"
#include "engine/board/threat_space.h"
#include "engine/board/vcf.h"
#include "engine/eval/evaluator.h"
#include "engine/runtime/stop_control.h"
#include "engine/search/parameters.h"

namespace kinrow {

/// The search's position, evaluation and move generation where a stone may go on any cell.
template <Evaluator SomeEvaluator>
class FreePosition {
 public:
  FreePosition(const Game& game, const auto& network)
      : board_(game), evaluator_(network, board_), threatSpace_(game) {}

  const PatternBoard& board() const { return board_; }
  void reset(const Position& position) {
    board_.reset(position);
    evaluator_.reset();
  }
  void play(Square square) {
    evaluator_.prefetch(board_.keyAfter(square));
    board_.play(square);
  }
  void undo() {
    board_.undo();
    evaluator_.rewind();
  }

  /// Safe for any number, such as a move from the transposition table.
  bool isLegal(Square square) {
    return board_.game().contains(cellOf(square)) && board_.isEmpty(square) &&
           !board_.isForbidden(board_.toMove(), square);
  }

  /// Whether the move threatens an open four, and makes no four itself.
  bool makesThree(Square square) const {
    const Threat made = board_.threat(board_.toMove(), square);
    return made >= Threat::kThree && made < Threat::kFour;
  }

  bool makesFour(Square square) const {
    return board_.threat(board_.toMove(), square) >= Threat::kFour;
  }

  Situation assess() { return assessThreats(board_); }
  int evaluate() { return evaluator_.value(); }
  Risks risks() { return evaluator_.risks(); }
  double drawLogit() { return evaluator_.drawLogit(); }
  ThreatSequence findAttack(NodeCounter& counter) {
    if (board_.game().k() == StarBoard::kK) return threatSpace_.find(board_);
    auto [situation, nodes] = searchVcf(board_, kMostVcfFours);
    while (nodes > 0 && !counter.tick()) --nodes;
    return {situation.move, situation.plies};
  }

  /// Lists the moves worth considering, with their priors. Returns the breadth that it has used.
  Breadth generate(Situation situation, Breadth breadth, RecentMoves recent, MoveList& moves) {
    breadth = listCandidates(board_, situation, breadth, moves);
    evaluator_.rate(moves, recent);
    return breadth;
  }

 private:
  PatternBoard board_;
  SomeEvaluator evaluator_;
  ThreatSpaceSearch threatSpace_;
};

}  // namespace kinrow
