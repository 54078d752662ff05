#pragma once

#include "engine/prove/root_proof.h"

namespace kinrow {

/// The provers' turns during one play search, and how their verdicts change its lines.
class RootVerdicts {
 public:
  RootVerdicts(Scheduler& provers, const GameState& state, const Limits& limits, int lineCount);

  /// Whether the provers are likely to find exact values, which leave the play search nothing to
  /// add.
  bool isSolving() const { return ExactSolver::isPromising(state_.position()); }

  /// Whether they get turns before the play search has claimed anything.
  bool hasAllowance() const { return allowance_.firstTurn > 0; }

  // The turns before the first iteration, after one of this many nodes, and after the deepest.
  // Each is true if the play search is needed no more.
  bool takeFirstTurn() { return takeTurn(allowance_.firstTurn); }
  bool takeTurnAfter(uint64_t searchNodes, const Line& best);
  bool takeLastTurn() { return isSolving() && proof_.advance(kNoNodeLimit) && hasMove(); }

  /// For a move that needs no more thought: a moment's look for the position's verdict.
  void glance();

  /// The score of a move that is proved to lose, unless it may be as good as any.
  std::optional<int> scoreIfRefuted(Cell move) const;

  /// The result, once a turn has returned true.
  Report solution() const;

  /// Tries to prove the lines of an iteration that claim the end of the game. True if nothing is
  /// left in doubt.
  bool confirm(const std::vector<Line>& lines, int plies);

  /// The play search's lines with their verdicts, and in the order that those demand.
  Report annotate(std::vector<Line> lines) const;

  /// The same for its last lines. A proved win or loss also gets its whole game.
  Report conclude(std::vector<Line> lines) const;

 private:
  bool takeTurn(uint64_t nodes);

  /// False if the proof needs a pass that may not be played.
  bool hasMove() const { return !proof_.lines().empty(); }
  bool needsTest(const Line& line) const;
  Claim claimOf(const Line& line) const;

  const StopControl& control_;
  const GameState& state_;
  bool coversAllMoves_;
  Allowance allowance_;
  RootProof proof_;
};

}  // namespace kinrow
