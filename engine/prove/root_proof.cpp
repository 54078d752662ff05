#include "engine/prove/root_proof.h"

#include <algorithm>
#include <climits>

#include "engine/base/assertion.h"

namespace kinrow {
namespace {

/// The line of a draw on a wide board would take a whole new search, and shows little.
constexpr uint64_t kMostNodesForDrawnLine = 2000;

/// Playing asks for the distance only where it is within reach.
Question questionOf(const Limits& limits, const Position& position) {
  const bool wantsDistance = limits.goal == Goal::kBestMove ? ExactSolver::isPromising(position)
                                                            : limits.goal == Goal::kDistance;
  return {wantsDistance, !limits.valueOnly};
}

bool endsGame(GameState state, std::span<const Cell> moves) {
  for (const Cell move : moves) state.play(move);
  return state.isOver();
}

}  // namespace

RootProof::RootProof(Scheduler& provers, const GameState& state, const Limits& limits,
                     int lineCount)
    : provers_(provers),
      state_(state),
      question_(questionOf(limits, state.position())),
      shortcuts_(limits.shortcuts ? Shortcuts() : Shortcuts::none()),
      lineCount_(lineCount),
      coversAllMoves_(limits.searchMoves.empty()),
      valuesEachMove_(lineCount > 1 || !coversAllMoves_),
      listsPass_(state.mustPass() || (limits.mayPass && coversAllMoves_)),
      horizon_(horizonOf(state.position())),
      usesBook_(limits.usesStrategyBook && limits.certificateFile.empty() &&
                limits.journalFile.empty()),
      whole_(provers.recall(state.position(), usesBook_)) {
  KINROW_ASSERT(!state.isOver());
  if (!valuesEachMove_) return;
  GameState scratch = state;
  for (const Cell move : coversAllMoves_ ? state.legalMoves() : limits.searchMoves) {
    addBranch(scratch, move);
  }
  if (coversAllMoves_ && state.game().isRenju()) addBranch(scratch, kPass);
}

RootProof::Branch& RootProof::addBranch(GameState& scratch, Cell move) {
  scratch.play(move);
  ProvedScore after;
  if (scratch.isOver()) {
    const bool won = scratch.result() == winFor(state_.toMove());
    const int score = won ? -winScore(horizon_) : 0;
    after.range = {score, score};
  } else {
    after = provers_.recall(scratch.position(), usesBook_);
  }
  scratch.undo();
  branches_.push_back({move, after});
  return branches_.back();
}

bool RootProof::advance(uint64_t budget) {
  if (!valuesEachMove_)
    return provers_.narrow(state_.position(), question_, shortcuts_, whole_, budget);
  if (!knowsThreat_) refuteByThreat(budget / 4);
  // Every outcome first: if time runs out, those are worth more than any distance.
  return advanceBranches({false, false}, budget) &&
         advanceBranches({question_.distance, false}, budget);
}

void RootProof::testClaim(Claim claim, uint64_t budget) {
  provers_.testClaim(state_.position(), claim, shortcuts_, whole_, budget);
}

void RootProof::testClaim(Cell move, Claim claim, uint64_t budget) {
  GameState scratch = state_;
  const auto found = std::ranges::find(branches_, move, &Branch::move);
  ProvedScore& after = (found != branches_.end() ? *found : addBranch(scratch, move)).after;
  if (!after.range.isExact()) {
    scratch.play(move);
    provers_.testClaim(scratch.position(), {claim.winner, claim.plies - 1}, shortcuts_, after,
                       budget);
  }
  whole_.secure(move, -after.range.upper);
}

/// One proof disposes of all the moves that do nothing against it.
void RootProof::refuteByThreat(uint64_t budget) {
  Position position = state_.position();
  const std::optional<PassThreat> threat = provers_.findPassThreat(position, shortcuts_, budget);
  knowsThreat_ = threat.has_value();
  if (!threat || !threat->win.isProved()) return;
  for (auto& [move, after] : branches_) {
    const bool mayDefend = move == kPass || std::ranges::count(threat->defences, move) > 0;
    if (mayDefend || after.range.isExact()) continue;
    position.place(move);
    after.range = after.range & scoreRangeOf(threat->win, position, position.toMove());
    position.takeBack(move);
  }
}

bool RootProof::advanceBranches(Question question, uint64_t budget) {
  // A pass draws at best.
  const auto isOpen = [&](const Branch& branch) {
    return !question.isAnsweredBy(branch.after) && (branch.move != kPass || range().lower < 0);
  };
  const uint64_t share = budget / std::max<int64_t>(std::ranges::count_if(branches_, isOpen), 1);
  Position position = state_.position();
  for (Branch& branch : branches_) {
    if (!isOpen(branch)) continue;
    position.place(branch.move);
    provers_.narrow(position, question, shortcuts_, branch.after, share);
    position.takeBack(branch.move);
  }
  return std::ranges::none_of(branches_, isOpen);
}

ScoreRange RootProof::range() const {
  if (!valuesEachMove_) return whole_.range;
  ScoreRange best{-ScoreRange::kUnbounded,
                  coversAllMoves_ ? -ScoreRange::kUnbounded : ScoreRange::kUnbounded};
  for (const Branch& branch : branches_) {
    const ScoreRange move = branch.after.range.before(branch.move, horizon_);
    best = {std::max(best.lower, move.lower), std::max(best.upper, move.upper)};
  }
  return best & whole_.range;
}

ScoreRange RootProof::rangeOf(Cell move) const {
  ScoreRange known = ScoreRange::possibleWith(horizon_);
  known.upper = whole_.range.upper;
  if (move == whole_.move) known.lower = whole_.secured;
  const auto branch = std::ranges::find(branches_, move, &Branch::move);
  return branch == branches_.end() ? known : known & branch->after.range.before(move, horizon_);
}

Verdict RootProof::verdictOf(Cell move) const {
  return rangeOf(move).toVerdict(horizon_);
}

std::vector<Line> RootProof::lines() const {
  std::vector<std::pair<ScoreRange, Cell>> moves;
  if (whole_.move && std::ranges::count(branches_, *whole_.move, &Branch::move) == 0) {
    moves.emplace_back(rangeOf(*whole_.move), *whole_.move);
  }
  for (const Branch& branch : branches_) moves.emplace_back(rangeOf(branch.move), branch.move);
  std::ranges::stable_sort(moves, std::greater(), [](const auto& move) {
    return std::pair(move.first.lower, move.first.upper);
  });
  // A pass is shown only where it is proved better than every cell is.
  const auto pass = std::ranges::find(moves, kPass, &std::pair<ScoreRange, Cell>::second);
  const bool passIsBest =
      pass == moves.begin() && (moves.size() <= 1 || pass[0].first.lower > pass[1].first.lower);
  if (pass != moves.end() && !(listsPass_ && passIsBest)) moves.erase(pass);
  moves.resize(std::min(moves.size(), lineCount_));

  std::vector<Line> lines;
  for (const auto& [range, move] : moves) {
    const Verdict verdict = range.toVerdict(horizon_);
    lines.push_back({{move}, pointsOf(verdict), verdict, true});
  }
  return lines;
}

void RootProof::extend(Line& line, uint64_t budget) const {
  // The play search may have found a slower way to the same end.
  if (std::ssize(line.pv) > line.verdict.withinPlies.value_or(INT_MAX)) line.pv.resize(1);
  if (endsGame(state_, line.pv)) return;
  if (state_.game().hasGravity() || line.verdict.exactDistance) {
    extendByBestPlay(line, budget);
  } else if (line.verdict.isDraw()) {
    extendByBestPlay(line, ExactSolver::isPromising(state_.position())
                               ? budget
                               : std::min(budget, kMostNodesForDrawnLine));
  }
  if (line.verdict.withinPlies && !endsGame(state_, line.pv)) extendToWin(line, budget);
}

void RootProof::extendByBestPlay(Line& line, uint64_t budget) const {
  const ScoreRange range = rangeOf(line.move());
  if (!range.hasOutcome()) return;
  GameState after = state_;
  after.play(line.move());
  const std::vector<Cell> rest =
      provers_.exact().bestLine(std::move(after), range.after(line.move(), horizon_), budget);
  if (rest.size() < line.pv.size()) return;
  line.pv.resize(1);
  line.pv.insert(line.pv.end(), rest.begin(), rest.end());
}

void RootProof::extendToWin(Line& line, uint64_t budget) const {
  GameState after = state_;
  after.play(line.move());
  const Side winner = line.verdict.isWin() ? state_.toMove() : after.toMove();
  const std::vector<Cell> rest = provers_.winningLine(after, winner, shortcuts_, budget);
  if (std::ssize(rest) >= line.verdict.withinPlies) return;
  if (rest.size() < line.pv.size() && !endsGame(after, rest)) return;
  line.pv.resize(1);
  line.pv.insert(line.pv.end(), rest.begin(), rest.end());
}

}  // namespace kinrow
