#pragma once

#include <memory>

#include "engine/prove/exact/exact_solver.h"
#include "engine/prove/hash_division.h"
#include "engine/prove/maker_breaker/maker_breaker_solver.h"
#include "engine/prove/vct/dfpn_search.h"

namespace kinrow {

/// What the play search believes. It steers the provers, and is never taken on trust.
struct Claim {
  Side winner;
  int plies;
};

/// The nodes that the provers deserve beside the play search, before it has claimed anything.
struct Allowance {
  uint64_t nodesAfter(uint64_t searchNodes) const {
    const auto spent = static_cast<double>(searchNodes);
    return static_cast<uint64_t>(spent * (spent >= fullFromNodes ? perSearchNode : 0.5));
  }

  uint64_t firstTurn = 0;
  double perSearchNode = 0;

  /// After a shorter iteration than this they have little hope yet, and get a smaller share.
  double fullFromNodes = 0;
};

/// The win that the opponent has after a pass, and so after any move but one of the defences.
struct PassThreat {
  ProofState win;
  std::vector<Cell> defences;
};

/// Owns every prover that suits one game, and shares nodes out between them, for playing and for
/// solving alike. All that they learn stays in the hash, so any call can be repeated to go on.
class Scheduler {
 public:
  /// The resources have the whole hash.
  Scheduler(const Game& game, const Resources& resources, HashUse use);

  /// Little where the provers are unlikely to finish, unless every move is to get a value.
  Allowance allowanceInPlay(const Position& position, bool valuesAllMoves) const;

  /// What is known of a position that is not over, without any search. A book's strategy is left
  /// out of a proof that is to be written down.
  ProvedScore recall(const Position& position, bool withStrategy) const;

  /// Whether only a win by threats is likely to be proved.
  bool isWideOpen(const Position& position) const;

  /// As ExactSolver::narrow, but until the outcome is known the provers share the budget.
  bool narrow(const Position& position, Question question, Shortcuts shortcuts, ProvedScore& known,
              uint64_t budget);

  /// Spends up to about `budget` nodes on the claim alone, and adds what they prove to `known`.
  void testClaim(const Position& position, Claim claim, Shortcuts shortcuts, ProvedScore& known,
                 uint64_t budget);

  /// A move that wins, or that avoids a loss; there must be one. Nothing if stopped.
  std::optional<Cell> provenMove(const Position& position, bool mustWin);

  /// How a game ends that the book, the VCT or the Maker-Breaker search has proved `winner` to
  /// win. Cut short if none finds that again within the budget.
  std::vector<Cell> winningLine(const GameState& state, Side winner, Shortcuts shortcuts,
                                uint64_t budget);

  /// Takes the nodes that it spends from the budget. Gives up at once without a VCT search.
  ProofState searchVct(const Position& position, Side attacker, Shortcuts shortcuts,
                       uint64_t& budget);

  /// The same on all threads, for wins within the limits. `vct()` is left at the position.
  ProofState searchVct(const Position& position, Side attacker, bool shortcuts, AttackLimits limits,
                       uint64_t& budget);

  /// What the opponent would do if the mover passed. Nothing if the budget does not settle that.
  std::optional<PassThreat> findPassThreat(const Position& position, Shortcuts shortcuts,
                                           uint64_t budget);

  ExactSolver& exact() { return exact_; }
  StopControl& control() { return control_; }

  /// Null where it does not suit the game.
  MakerBreakerSolver* makerBreaker() { return makerBreaker_.get(); }

  /// Only without gravity, and for playing not on a tiny board. The workers' searches share their
  /// memory.
  DfpnSearch& vct(int worker = 0);

  /// After the hash has been filled from a checkpoint.
  void adoptHash();

 private:
  bool usesVct() const { return !parts_.vct.empty(); }
  uint64_t shareOfVct(const Position& position, uint64_t budget) const;

  // These add what they prove to `known`, and return the nodes that they spent.
  uint64_t learnFromVct(const Position& position, Side attacker, Shortcuts shortcuts,
                        ProvedScore& known, uint64_t budget);
  uint64_t learnFromMakerBreaker(const Position& position, Shortcuts shortcuts, ProvedScore& known,
                                 uint64_t budget);

  std::vector<Cell> bookLine(GameState& game);
  void addVctProof(const ProofState& proof, const Position& position, Side attacker,
                   ProvedScore& known);

  Game game_;
  Resources resources_;
  StopControl& control_ = resources_.control;
  const StrategyBook* strategy_;
  HashParts parts_;
  ExactSolver exact_;
  std::unique_ptr<MakerBreakerSolver> makerBreaker_;

  /// One for each worker, made when first needed, as most moves of a game never do.
  std::vector<std::unique_ptr<DfpnSearch>> vct_;
  std::unique_ptr<AbdadaMarks> vctMarks_;
};

}  // namespace kinrow
