#include "engine/prove/scheduler.h"

#include <cmath>

#include "engine/base/assertion.h"

namespace kinrow {
namespace {

/// With more empty cells than this, the Maker-Breaker search seldom finishes.
constexpr int kMostEmptiesForMakerBreaker = 64;

/// Under gravity, each two empty cells beyond these about double the work of the exact solver.
constexpr int kEmptiesSolvedAtOnce = 12;

/// Less work than this is not worth waking the other threads for.
constexpr uint64_t kFewestVctNodesShared = 10'000;

/// For the end of a line that the book has begun.
constexpr uint64_t kNodesAfterBook = 400'000;

}  // namespace

Scheduler::Scheduler(const Game& game, const Resources& resources, HashUse use)
    : game_(game),
      resources_(resources),
      strategy_(resources.book != nullptr && resources.book->strategy()
                    ? &*resources.book->strategy()
                    : nullptr),
      parts_(divideHash(resources.table, game, use)),
      exact_(game, resources.withTable(parts_.exact)),
      vct_(resources.pool.size()) {
  if (parts_.makerBreaker.empty()) return;
  makerBreaker_ = MakerBreakerSolver::make(game, resources.withTable(parts_.makerBreaker));
}

Allowance Scheduler::allowanceInPlay(const Position& position, bool valuesAllMoves) const {
  const int empties = position.emptyCount();
  // The first turn solves tic-tac-toe and most endings. The exact solver's nodes are about ten
  // times as quick as the play search's, so it has most of the time once it is likely to finish.
  if (ExactSolver::isPromising(position)) {
    if (!position.game().hasGravity()) return {20'000, 6.0};
    return {20'000, empties <= 38 ? 100.0 : 6.0, std::exp2((empties - kEmptiesSolvedAtOnce) / 2.0)};
  }
  if (!usesVct()) return {};
  // Most moves lose, and the VCT search shows that much sooner than the play search sees it.
  if (valuesAllMoves) return {20'000, 3.0};
  // Where nearly every move is a threat, most positions fall within a few thousand nodes.
  if (position.game().k() <= 4) return {5000, 0.25};
  // The Maker-Breaker search's nodes are about ten times as slow.
  if (makerBreaker_) return {100, empties <= kMostEmptiesForMakerBreaker ? 1.0 / 32 : 1.0 / 128};
  return {0, 1.0 / 16};
}

ProvedScore Scheduler::recall(const Position& position, bool withStrategy) const {
  ProvedScore known = exact_.recall(position);
  const auto win = withStrategy && strategy_ != nullptr ? strategy_->find(position) : std::nullopt;
  if (!win) return known;
  const ProofState proof = ProofState::proved(kNoSquare, kFinish, win->plies);
  const ScoreRange range = scoreRangeOf(proof, position, kX);
  known.range = known.range & range;
  if (win->move && position.toMove() == kX) known.secure(*win->move, range.lower);
  return known;
}

bool Scheduler::narrow(const Position& position, Question question, Shortcuts shortcuts,
                       ProvedScore& known, uint64_t budget) {
  const Question outcome{false, question.move};
  if (usesVct() && !outcome.isAnsweredBy(known)) {
    // What a prover leaves of its share goes to the next.
    const uint64_t forVct = shareOfVct(position, budget);
    const Side mover = position.toMove();
    uint64_t spent = learnFromVct(position, opponent(mover), shortcuts, known, forVct / 8);
    spent += learnFromVct(position, mover, shortcuts, known, forVct - std::min(spent, forVct));
    budget -= std::min(spent, budget);
    if (makerBreaker_) {
      budget -=
          std::min(budget, learnFromMakerBreaker(position, shortcuts, known, budget / 16 * 15));
    }
    // On a wide board the distance may be out of reach, so the caller decides what it is worth.
    if (outcome.isAnsweredBy(known) && !ExactSolver::isPromising(position))
      return question.isAnsweredBy(known);
  }
  return exact_.narrow(position, question, known, budget);
}

bool Scheduler::isWideOpen(const Position& position) const {
  return usesVct() && !ExactSolver::isPromising(position) &&
         !(makerBreaker_ && position.emptyCount() <= kMostEmptiesForMakerBreaker);
}

/// Threats end few games on a small board, and nearly all on a large one.
uint64_t Scheduler::shareOfVct(const Position& position, uint64_t budget) const {
  return isWideOpen(position) ? budget / 64 * (makerBreaker_ ? 24 : 63) : budget / 32;
}

/// The Maker-Breaker search is not asked: its wins have no length, and a claim is of a short one.
void Scheduler::testClaim(const Position& position, Claim claim, Shortcuts shortcuts,
                          ProvedScore& known, uint64_t budget) {
  const ProofState found = searchVct(position, claim.winner, shortcuts, budget);
  if (found.isProved()) return addVctProof(found, position, claim.winner, known);
  const int score = std::max(winScore(horizonOf(position) + 1 - claim.plies), 1);
  exact_.learn(position, claim.winner == position.toMove() ? score : 1 - score, known, budget);
}

ProofState Scheduler::searchVct(const Position& position, Side attacker, Shortcuts shortcuts,
                                uint64_t& budget) {
  const bool defenderCanDraw = position.passes() > 0 && position.toMove() != attacker;
  if (!usesVct() || defenderCanDraw) return ProofState::disproved();
  return searchVct(position, attacker, shortcuts.zones, {}, budget);
}

ProofState Scheduler::searchVct(const Position& position, Side attacker, bool shortcuts,
                                AttackLimits limits, uint64_t& budget) {
  const bool onAllThreads = budget >= kFewestVctNodesShared;
  if (vct().store().load() >= 1) vct().clear();
  for (int worker = 1; onAllThreads && worker < std::ssize(vct_); ++worker) vct(worker);
  const auto search = [&](int worker, NodeCounter& counter) {
    vct_[worker]->open(position, attacker, shortcuts, limits.plies);
    const ProofState found = vct_[worker]->prove(counter, limits.level);
    return found.isOpen() ? std::nullopt : std::optional(found);
  };
  return resources_.race(onAllThreads, budget, search).value_or(ProofState{});
}

DfpnSearch& Scheduler::vct(int worker) {
  KINROW_ASSERT(usesVct());
  if (!vctMarks_ && vct_.size() > 1) vctMarks_ = std::make_unique<AbdadaMarks>();
  if (!vct_[worker])
    vct_[worker] = std::make_unique<DfpnSearch>(game_, parts_.vct, vctMarks_.get());
  return *vct_[worker];
}

void Scheduler::adoptHash() {
  if (usesVct()) DfpnTable(divideForVct(parts_.vct).table).openLocks();
}

std::optional<PassThreat> Scheduler::findPassThreat(const Position& position, Shortcuts shortcuts,
                                                    uint64_t budget) {
  Position passed = position;
  passed.setToMove(opponent(position.toMove()));
  const ProofState win = searchVct(passed, passed.toMove(), shortcuts, budget);
  if (win.isOpen()) return std::nullopt;
  if (win.isDisproved()) return PassThreat{win, {}};
  NodeCounter counter(control_);
  std::optional<std::vector<Cell>> defences = vct().defencesTo(win, counter);
  if (!defences) return std::nullopt;
  return PassThreat{win, std::move(*defences)};
}

uint64_t Scheduler::learnFromVct(const Position& position, Side attacker, Shortcuts shortcuts,
                                 ProvedScore& known, uint64_t budget) {
  const bool attackerMoves = position.toMove() == attacker;
  if (attackerMoves ? known.range.upper <= 0 : known.range.lower >= 0) return 0;
  uint64_t left = budget;
  const ProofState found = searchVct(position, attacker, shortcuts, left);
  if (found.isProved()) addVctProof(found, position, attacker, known);
  return budget - left;
}

void Scheduler::addVctProof(const ProofState& proof, const Position& position, Side attacker,
                            ProvedScore& known) {
  const ScoreRange range = scoreRangeOf(proof, position, attacker);
  const Cell move = vct().firstMove(proof);
  KINROW_ASSERT(move == kPass || position.isOpen(move));
  known.range = known.range & range;
  known.secure(move, range.lower);
}

uint64_t Scheduler::learnFromMakerBreaker(const Position& position, Shortcuts shortcuts,
                                          ProvedScore& known, uint64_t budget) {
  const Side mover = position.toMove();
  uint64_t left = budget;
  // The first question is much the harder, so the second gets its turn in any case.
  if (known.range.lower <= 0 && known.range.upper > 0) {
    uint64_t share = budget / 8 * 7;
    left -= share;
    if (const auto answer = makerBreaker_->test(position, mover, shortcuts, share)) {
      known.range = known.range & ScoreRange::fromBound(answer->attackerWins ? 1 : 0, 1);
      if (answer->attackerWins) known.secure(*answer->move, 1);
    }
    left += share;
  }
  if (known.secured < 0 && known.range.upper >= 0) {
    if (const auto answer = makerBreaker_->test(position, opponent(mover), shortcuts, left)) {
      known.range = known.range & ScoreRange::fromBound(answer->attackerWins ? -1 : 0, 0);
      known.secure(*answer->move, answer->attackerWins ? -winScore(horizonOf(position) - 1) : 0);
    }
  }
  return budget - left;
}

std::optional<Cell> Scheduler::provenMove(const Position& position, bool mustWin) {
  ProvedScore known = exact_.recall(position);
  // Where the exact solver works alone, the quickest win is cheap to find and has the least proof.
  const Question question{!usesVct(), true};
  for (uint64_t budget = usesVct() ? 4096 : kNoNodeLimit / 2; !control_.isStopped();
       budget += budget / 2) {
    const bool isAnswered = narrow(position, question, {}, known, budget);
    if (isAnswered || (usesVct() && known.secured >= (mustWin ? 1 : 0))) return known.move;
  }
  return std::nullopt;
}

/// Plays on as far as the book goes, and then the likeliest reply.
std::vector<Cell> Scheduler::bookLine(GameState& game) {
  std::vector<Cell> line;
  while (strategy_ != nullptr && usesVct() && !game.isOver()) {
    const std::optional<StrategyBook::Win> win = strategy_->find(game.position());
    if (!win) break;
    vct().open(game.position(), kX);
    const auto weightOf = [&](Cell reply) {
      return guessDefence(vct().board().patterns(), squareOf(reply)).weight;
    };
    line.push_back(win->move ? *win->move : std::ranges::max(game.legalMoves(), {}, weightOf));
    game.play(line.back());
  }
  return line;
}

std::vector<Cell> Scheduler::winningLine(const GameState& state, Side winner, Shortcuts shortcuts,
                                         uint64_t budget) {
  GameState game = state;
  std::vector<Cell> line = bookLine(game);
  if (!line.empty()) budget += kNodesAfterBook;
  for (; !game.isOver(); game.play(line.back())) {
    uint64_t share = budget / 16;
    const ProofState proof = searchVct(game.position(), winner, shortcuts, share);
    if (proof.isProved()) {
      for (const Cell move : vct().winningLine(proof)) line.push_back(move);
      break;
    }
    const auto answer = makerBreaker_
                            ? makerBreaker_->test(game.position(), winner, shortcuts, budget)
                            : std::nullopt;
    if (!answer || !answer->attackerWins) break;
    line.push_back(*answer->move);
  }
  return line;
}

}  // namespace kinrow
