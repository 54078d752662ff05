#pragma once

#include <memory>

#include "engine/prove/exact/exact_solver.h"
#include "engine/prove/vct/dfpn_search.h"
#include "engine/runtime/report.h"

namespace kinrow {

/// Tries to prove the wins and losses that the play search claims, for one game.
class Confirmer {
 public:
  Confirmer(const Game& game, const Resources& resources);

  /// The solver that shares this table.
  ExactSolver& exactSolver() { return exact_; }

  /// What about `budget` nodes prove of a line whose score claims the end of the game: the verdict
  /// for the side that plays its first move.
  Verdict confirmMove(const GameState& state, const Line& claim, uint64_t budget);

  /// The same for a claim that every move loses within `plies`.
  Verdict confirmLoss(const GameState& state, int plies, uint64_t budget);

 private:
  /// What is proved for the side to move of a claim that `winner` wins within `plies`.
  ScoreRange confirm(const Position& position, Side winner, int plies, uint64_t budget);

  StopControl& control_;
  ExactSolver exact_;

  /// Empty where the exact solver works alone. The search is made when it is first needed.
  std::span<std::byte> threatTable_;
  std::unique_ptr<DfpnSearch> threats_;
};

}  // namespace kinrow
