#include "engine/prove/root_proof.h"

#include <algorithm>

#include "engine/base/assertion.h"

namespace kinrow {

Estimate pointsOf(const Verdict& verdict) {
  if (!verdict.isWin() && !verdict.isLoss()) return {};
  const int points = Estimate::kWin - verdict.withinPlies.value_or(kMaxCells);
  return {verdict.isWin() ? points : -points};
}

RootProof::RootProof(ExactSolver& solver, const GameState& state, const Limits& limits,
                     int lineCount)
    : solver_(solver),
      state_(state),
      question_{limits.goal != Goal::kOutcome, !limits.valueOnly},
      lineCount_(lineCount),
      coversAllMoves_(limits.searchMoves.empty()),
      whole_(solver.recall(state.position())) {
  KINROW_ASSERT(!state.isOver());
  if (lineCount == 1 && coversAllMoves_) return;
  GameState child = state;
  for (const Cell move : coversAllMoves_ ? state.legalMoves() : limits.searchMoves) {
    child.play(move);
    ProvedScore after;
    if (child.isOver()) {
      const bool won = child.result() == winFor(state.toMove());
      const int score = won ? -winScore(state.position().emptyCount()) : 0;
      after.range = {score, score};
    } else {
      after = solver.recall(child.position());
    }
    branches_.push_back({move, after});
    child.undo();
  }
}

bool RootProof::advance(uint64_t budget) {
  return advance(budget, std::bind_front(&ExactSolver::narrow, &solver_));
}

bool RootProof::advance(uint64_t budget, const Narrow& narrow) {
  if (branches_.empty()) return narrow(state_.position(), question_, whole_, budget);
  // Every outcome first: if time runs out, those are worth more than any distance.
  return advanceBranches({false, false}, budget, narrow) &&
         advanceBranches({question_.distance, false}, budget, narrow);
}

bool RootProof::advanceBranches(Question question, uint64_t budget, const Narrow& narrow) {
  const auto isOpen = [&](const Branch& branch) { return !question.isAnsweredBy(branch.after); };
  const uint64_t share = budget / std::max<int64_t>(std::ranges::count_if(branches_, isOpen), 1);
  Position position = state_.position();
  for (Branch& branch : branches_) {
    if (!isOpen(branch)) continue;
    position.place(branch.move);
    narrow(position, question, branch.after, share);
    position.takeBack(branch.move);
  }
  return std::ranges::none_of(branches_, isOpen);
}

ScoreRange RootProof::range() const {
  if (branches_.empty()) return whole_.range;
  ScoreRange best{-ScoreRange::kUnbounded,
                  coversAllMoves_ ? -ScoreRange::kUnbounded : ScoreRange::kUnbounded};
  for (const Branch& branch : branches_) {
    const ScoreRange move = -branch.after.range;
    best = {std::max(best.lower, move.lower), std::max(best.upper, move.upper)};
  }
  return best & whole_.range;
}

ScoreRange RootProof::rangeOf(Cell move) const {
  ScoreRange known = ScoreRange::possibleWith(state_.position().emptyCount());
  known.upper = whole_.range.upper;
  if (move == whole_.move) known.lower = whole_.secured;
  const auto branch = std::ranges::find(branches_, move, &Branch::move);
  return branch == branches_.end() ? known : known & -branch->after.range;
}

Verdict RootProof::verdictOf(Cell move) const {
  return rangeOf(move).toVerdict(state_.position().emptyCount());
}

std::vector<Line> RootProof::lines() const {
  std::vector<std::pair<ScoreRange, Cell>> moves;
  if (whole_.move) moves.emplace_back(rangeOf(*whole_.move), *whole_.move);
  for (const Branch& branch : branches_) moves.emplace_back(rangeOf(branch.move), branch.move);
  std::ranges::stable_sort(moves, std::greater(), [](const auto& move) {
    return std::pair(move.first.lower, move.first.upper);
  });
  moves.resize(std::min(moves.size(), lineCount_));

  std::vector<Line> lines;
  for (const auto& [range, move] : moves) {
    const Verdict verdict = range.toVerdict(state_.position().emptyCount());
    lines.push_back({{move}, pointsOf(verdict), verdict});
  }
  return lines;
}

void RootProof::extend(Line& line, uint64_t budget) const {
  const ScoreRange range = rangeOf(line.move());
  if (!range.hasOutcome()) return;
  GameState after = state_;
  after.play(line.move());
  const std::vector<Cell> rest = solver_.bestLine(std::move(after), -range, budget);
  line.pv.resize(1);
  line.pv.insert(line.pv.end(), rest.begin(), rest.end());
}

}  // namespace kinrow
