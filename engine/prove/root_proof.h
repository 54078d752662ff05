#pragma once

#include <vector>

#include "engine/prove/scheduler.h"
#include "engine/runtime/report.h"

namespace kinrow {

/// All that is proved about one search's position and its moves, whether it plays or solves. The
/// work can be done a part at a time.
class RootProof {
 public:
  /// The game must not be over.
  RootProof(Scheduler& provers, const GameState& state, const Limits& limits, int lineCount);

  /// Works for about this many nodes on each thread. True once all that was asked is proved.
  bool advance(uint64_t budget);

  /// Works only on a claim about the position, or about one of its moves. The claim's plies count
  /// from the position.
  void testClaim(Claim claim, uint64_t budget);
  void testClaim(Cell move, Claim claim, uint64_t budget);

  Verdict verdict() const { return range().toVerdict(horizon_); }
  Verdict verdictOf(Cell move) const;

  /// The moves about which something is proved, best first. Each line is only its move.
  std::vector<Line> lines() const;

  /// Adds the play that its proof expects after the line's move, as far as `budget` nodes find it.
  void extend(Line& line, uint64_t budget) const;

 private:
  /// One move, and what is known of the position after it.
  struct Branch {
    Cell move;
    ProvedScore after;
  };

  /// `scratch` is a copy of the state, and is left so.
  Branch& addBranch(GameState& scratch, Cell move);
  ScoreRange range() const;
  ScoreRange rangeOf(Cell move) const;
  void refuteByThreat(uint64_t budget);
  bool advanceBranches(Question question, uint64_t budget);
  void extendByBestPlay(Line& line, uint64_t budget) const;
  void extendToWin(Line& line, uint64_t budget) const;

  Scheduler& provers_;
  const GameState& state_;
  Question question_;
  Shortcuts shortcuts_;
  size_t lineCount_;
  bool coversAllMoves_;

  /// False if one line among all the moves is wanted, which needs no value for the others. Then
  /// only a move with a claim has a branch.
  bool valuesEachMove_;
  bool listsPass_;
  bool knowsThreat_ = false;
  int horizon_;
  bool usesBook_;
  ProvedScore whole_;
  std::vector<Branch> branches_;
};

}  // namespace kinrow
