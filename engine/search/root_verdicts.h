#pragma once

#include <map>

#include "engine/prove/confirm.h"
#include "engine/prove/root_proof.h"

namespace kinrow {

/// What the provers find out about one position while the play search works on it. On a board that
/// may be solved, that is the exact solver's progress; elsewhere, which claims hold.
class RootVerdicts {
 public:
  RootVerdicts(Confirmer& confirmer, const GameState& state, const Limits& limits, int lineCount);

  bool isSolving() const { return proof_.has_value(); }

  /// Gives the exact solver, if it is at work, this many nodes. True once it has solved everything.
  bool solve(uint64_t budget) { return proof_ && proof_->advance(budget); }

  /// The result, once `solve` has returned true.
  Report solution(uint64_t lineBudget) const;

  /// Tries to prove the lines that claim the end of the game. True if nothing is left in doubt.
  bool confirm(const std::vector<Line>& lines, uint64_t budget);

  /// The play search's lines with their verdicts, and in the order that those demand.
  Report annotate(std::vector<Line> lines) const;

 private:
  Verdict verdictOf(Cell move) const;

  Confirmer& confirmer_;
  const GameState& state_;
  bool coversAllMoves_;
  std::optional<RootProof> proof_;
  Verdict lost_;
  std::map<Cell, Verdict> confirmed_;
};

}  // namespace kinrow
