#include "engine/prove/exact/exact_solver.h"

#include "engine/base/assertion.h"
#include "engine/base/tunable.h"
#include "engine/prove/connect4/connect4_search.h"
#include "engine/prove/exact/generic_search.h"

namespace kinrow {
namespace {

/// Waking the other threads takes as long as this many nodes.
constexpr uint64_t kNodesAlone = 4000;

/// Each step halves the nodes for the probe.
KINROW_TUNABLE(kProbeShift, 7);

/// A small share of what a whole solve usually takes.
uint64_t shortGameBudget(int empties) {
  return uint64_t{1} << std::clamp(empties * 5 / 8 - kProbeShift, 3, 21);
}

/// The threshold nearest to a draw that is still open. Tests there leave the most in the table for
/// the next one, which makes stepping outwards quicker than bisection.
int nextThreshold(const ProvedScore& known, Question question) {
  const ScoreRange range = known.range;
  if (question.move && range.lower > 0 && known.secured <= 0) return 1;
  if (question.distance ? range.isExact() : range.hasOutcome()) return range.lower;
  return std::clamp(1, range.lower + 1, range.upper);
}

}  // namespace

void ProvedScore::secure(Cell securing, int score) {
  if (score <= secured) return;
  move = securing;
  secured = score;
  range = range & ScoreRange{score, ScoreRange::kUnbounded};
}

bool Question::isAnsweredBy(const ProvedScore& known) const {
  const ScoreRange range = known.range;
  KINROW_ASSERT(known.secured <= range.lower && range.lower <= range.upper);
  if (!(distance ? range.isExact() : range.hasOutcome())) return false;
  return !move || known.secured >= (distance ? range.lower : std::min(range.lower, 1));
}

ExactSolver::ExactSolver(const Game& game, const Resources& resources) : resources_(resources) {
  if (resources.pool.size() > 1) marks_ = std::make_unique<AbdadaMarks>();
  for (int worker = 0; worker < resources.pool.size(); ++worker) {
    searches_.push_back(suitsConnect4Search(game)
                            ? makeConnect4Search(game, resources, worker, marks_.get())
                            : makeGenericSearch(game, resources.table, marks_.get()));
  }
}

bool ExactSolver::isPromising(const Position& position) {
  return suitsConnect4Search(position.game()) || position.emptyCount() <= 25;
}

ProvedScore ExactSolver::recall(const Position& position) const {
  ProvedScore known;
  known.range = ScoreRange::possibleWith(horizonOf(position));
  if (position.passes() > 0) known.secure(kPass, 0);
  const Book* const book = resources_.book;
  if (book != nullptr && position.stoneCount() <= book->mostStones()) {
    if (const std::optional<int> score = book->find(Book::keyOf(position))) {
      known.range = {*score, *score};
    }
  }
  return known;
}

bool ExactSolver::narrow(const Position& position, Question question, ProvedScore& known,
                         uint64_t budget) {
  if (!known.probedForShortGames) probeForShortGames(position, question, known, budget);
  while (!question.isAnsweredBy(known)) {
    if (!learn(position, nextThreshold(known, question), known, budget)) return false;
  }
  return true;
}

/// A test for a quick win looks only that far ahead, whereas a test at a draw may wander into long
/// games first. So close in from both ends for as long as that stays cheap.
void ExactSolver::probeForShortGames(const Position& position, Question question,
                                     ProvedScore& known, uint64_t& budget) {
  const uint64_t wanted = shortGameBudget(position.emptyCount());
  known.probedForShortGames = budget >= wanted;
  uint64_t left = std::min(budget / 2, wanted);
  budget -= left;
  const ScoreRange& range = known.range;
  const Question value{question.distance, false};
  while (!value.isAnsweredBy(known)) {
    const int threshold = range.upper > -range.lower ? range.upper : range.lower + 1;
    if (!learn(position, threshold, known, left)) break;
  }
}

bool ExactSolver::learn(const Position& position, int threshold, ProvedScore& known,
                        uint64_t& budget) {
  const std::optional<Bound> bound = test(position, threshold, budget);
  if (!bound) return false;
  KINROW_ASSERT(bound->score < threshold || bound->move == kPass || position.isOpen(bound->move));
  known.range = known.range & ScoreRange::fromBound(bound->score, threshold);
  if (bound->score >= threshold) known.secure(bound->move, bound->score);
  return true;
}

std::vector<Cell> ExactSolver::bestLine(GameState state, ScoreRange range, uint64_t budget) {
  std::vector<Cell> line;
  while (!state.isOver()) {
    const int horizon = horizonOf(state.position());
    const int threshold = std::max(range.lower, -winScore(horizon - 1));
    const std::optional<Bound> bound = test(state.position(), threshold, budget);
    if (!bound || bound->score < threshold) break;
    line.push_back(bound->move);
    state.play(bound->move);
    range = (range & ScoreRange::fromBound(bound->score, threshold)).after(bound->move, horizon);
  }
  return line;
}

std::optional<Bound> ExactSolver::test(const Position& position, int threshold, uint64_t& budget) {
  {
    NodeCounter counter(resources_.control, marks_ ? std::min(budget, kNodesAlone) : budget);
    const std::optional<Bound> bound = searches_[0]->test(position, threshold, counter);
    budget -= std::min(budget, counter.count());
    if (bound || budget == 0 || resources_.control.isStopped()) return bound;
  }
  return resources_.race(true, budget, [&](int worker, NodeCounter& counter) {
    return searches_[worker]->test(position, threshold, counter);
  });
}

}  // namespace kinrow
