#pragma once

#include <functional>
#include <vector>

#include "engine/prove/exact/exact_solver.h"
#include "engine/runtime/report.h"

namespace kinrow {

/// A proved value in the points of an Estimate; 0 unless it is a win or a loss.
Estimate pointsOf(const Verdict& verdict);

/// The exact solver's work on one search's position, which can be done a part at a time.
class RootProof {
 public:
  /// The game must not be over.
  RootProof(ExactSolver& solver, const GameState& state, const Limits& limits, int lineCount);

  /// Works for about this many nodes on each thread. True once all that was asked is proved.
  bool advance(uint64_t budget);

  /// The same, with something else in place of ExactSolver::narrow.
  using Narrow = std::function<bool(const Position&, Question, ProvedScore&, uint64_t budget)>;
  bool advance(uint64_t budget, const Narrow& narrow);

  Verdict verdict() const { return range().toVerdict(state_.position().emptyCount()); }
  Verdict verdictOf(Cell move) const;

  /// The moves about which something is proved, best first. Each line is only its move.
  std::vector<Line> lines() const;

  /// Adds the best play after the line's move, as far as `budget` nodes find it.
  void extend(Line& line, uint64_t budget) const;

 private:
  /// One move, and what is known of the position after it.
  struct Branch {
    Cell move;
    ProvedScore after;
  };

  ScoreRange range() const;
  ScoreRange rangeOf(Cell move) const;
  bool advanceBranches(Question question, uint64_t budget, const Narrow& narrow);

  ExactSolver& solver_;
  const GameState& state_;
  Question question_;
  size_t lineCount_;
  bool coversAllMoves_;
  ProvedScore whole_;

  /// Empty if one line among all the moves is wanted, which needs no value for the others.
  std::vector<Branch> branches_;
};

}  // namespace kinrow
