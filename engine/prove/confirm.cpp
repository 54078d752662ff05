#include "engine/prove/confirm.h"

namespace kinrow {

Verdict Confirmer::confirmMove(const GameState& state, const Line& claim, uint64_t budget) {
  const int plies = claim.score.matePlies().value_or(0);
  const int empties = state.position().emptyCount();
  GameState after = state;
  after.play(claim.move());
  if (after.isOver()) {
    const int score = after.result() == winFor(state.toMove()) ? winScore(empties) : 0;
    return ScoreRange{score, score}.toVerdict(empties);
  }
  const int score = std::max(winScore(empties + 1 - std::abs(plies)), 1);
  const int threshold = plies > 0 ? 1 - score : score;
  const std::optional<Bound> bound = exact_.test(after.position(), threshold, budget);
  if (!bound) return {};
  const ScoreRange range = ScoreRange::fromBound(bound->score, threshold);
  return (-(range & ScoreRange::possibleWith(empties - 1))).toVerdict(empties);
}

Verdict Confirmer::confirmLoss(const GameState& state, int plies, uint64_t budget) {
  const int empties = state.position().emptyCount();
  const int threshold = 1 - std::max(winScore(empties + 1 - plies), 1);
  const std::optional<Bound> bound = exact_.test(state.position(), threshold, budget);
  if (!bound) return {};
  const ScoreRange range = ScoreRange::fromBound(bound->score, threshold);
  return (range & ScoreRange::possibleWith(empties)).toVerdict(empties);
}

}  // namespace kinrow
