#include "engine/prove/confirm.h"

namespace kinrow {
namespace {

/// Where the exact solver's part of the table ends and the VCT search's begins.
size_t exactBytes(const Game& game, const Resources& resources) {
  const bool needsNoThreats = game.hasGravity() || game.cellCount() <= ExactSolver::kMostCellsAlone;
  return needsNoThreats ? resources.table.size() : resources.table.size() / 4;
}

}  // namespace

Confirmer::Confirmer(const Game& game, const Resources& resources)
    : control_(resources.control),
      exact_(game, resources.withTable(resources.table.first(exactBytes(game, resources)))),
      threatTable_(resources.table.subspan(exactBytes(game, resources))) {}

Verdict Confirmer::confirmMove(const GameState& state, const Line& claim, uint64_t budget) {
  const int plies = claim.score.matePlies().value_or(0);
  const int empties = state.position().emptyCount();
  GameState after = state;
  after.play(claim.move());
  if (after.isOver()) {
    const int score = after.result() == winFor(state.toMove()) ? winScore(empties) : 0;
    return ScoreRange{score, score}.toVerdict(empties);
  }
  const Side winner = plies > 0 ? state.toMove() : after.toMove();
  return (-confirm(after.position(), winner, std::abs(plies) - 1, budget)).toVerdict(empties);
}

Verdict Confirmer::confirmLoss(const GameState& state, int plies, uint64_t budget) {
  const Position& position = state.position();
  return confirm(position, opponent(state.toMove()), plies, budget)
      .toVerdict(position.emptyCount());
}

ScoreRange Confirmer::confirm(const Position& position, Side winner, int plies, uint64_t budget) {
  if (!threatTable_.empty()) {
    if (!threats_) threats_ = std::make_unique<DfpnSearch>(position.game(), threatTable_);
    NodeCounter counter(control_, budget);
    const ProofState found = threats_->search(position, winner, true, counter);
    if (found.isProved()) return scoreRangeOf(found, position, winner);
    budget -= std::min(budget, counter.count());
  }
  const ScoreRange possible = ScoreRange::possibleWith(position.emptyCount());
  const int score = std::max(winScore(position.emptyCount() + 1 - plies), 1);
  const int threshold = winner == position.toMove() ? score : 1 - score;
  const std::optional<Bound> bound = exact_.test(position, threshold, budget);
  return bound ? possible & ScoreRange::fromBound(bound->score, threshold) : possible;
}

}  // namespace kinrow
