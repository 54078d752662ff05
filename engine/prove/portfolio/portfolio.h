#pragma once

#include <memory>

#include "engine/prove/exact/exact_solver.h"
#include "engine/prove/maker_breaker/maker_breaker_solver.h"
#include "engine/prove/vct/dfpn_search.h"

namespace kinrow {

/// Every prover that suits one game, each with its own part of the resources' table.
class Portfolio {
 public:
  Portfolio(const Game& game, const Resources& resources);

  /// As ExactSolver::narrow, but until the outcome is known the provers share the budget.
  bool narrow(const Position& position, Question question, Shortcuts shortcuts, ProvedScore& known,
              uint64_t budget);

  /// A move that wins, or that avoids a loss; there must be one. Nothing if stopped.
  std::optional<Cell> provenMove(const Position& position, bool mustWin);

  /// How a game ends that the threat or Maker-Breaker search has proved `winner` to win. Empty if
  /// neither finds that again within the budget.
  std::vector<Cell> winningLine(const GameState& state, Side winner, Shortcuts shortcuts,
                                uint64_t budget);

  /// Takes the nodes that it spends from the budget. Gives up at once under gravity.
  ProofState searchVct(const Position& position, Side attacker, Shortcuts shortcuts,
                       uint64_t& budget);

  ExactSolver& exact() { return exact_; }
  StopControl& control() { return control_; }

  /// Null where they do not suit the game.
  MakerBreakerSolver* makerBreaker() { return makerBreaker_.get(); }
  const DfpnSearch* vct() const { return threats_.get(); }

 private:
  /// Each adds what it proves to `known`, and returns the nodes that it spent.
  uint64_t learnFromThreats(const Position& position, Side attacker, Shortcuts shortcuts,
                            ProvedScore& known, uint64_t budget);
  uint64_t learnFromDuels(const Position& position, Shortcuts shortcuts, ProvedScore& known,
                          uint64_t budget);

  StopControl& control_;
  ExactSolver exact_;
  std::unique_ptr<DfpnSearch> threats_;
  std::unique_ptr<MakerBreakerSolver> makerBreaker_;
};

}  // namespace kinrow
