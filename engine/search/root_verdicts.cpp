#include "engine/search/root_verdicts.h"

#include <algorithm>

namespace kinrow {
namespace {

/// The score, changed as little as the verdict demands.
Estimate agreeing(Estimate score, const Verdict& verdict) {
  const int proved = pointsOf(verdict).points;
  if (verdict.exactDistance) return {proved};
  if (verdict.atLeast >= Outcome::kDraw) score.points = std::max(score.points, proved);
  if (verdict.atMost <= Outcome::kDraw) score.points = std::min(score.points, proved);
  return score;
}

}  // namespace

RootVerdicts::RootVerdicts(Confirmer& confirmer, const GameState& state, const Limits& limits,
                           int lineCount)
    : confirmer_(confirmer), state_(state), coversAllMoves_(limits.searchMoves.empty()) {
  if (ExactSolver::isPromising(state.position())) {
    proof_.emplace(confirmer.exactSolver(), state, limits, lineCount);
  }
}

Report RootVerdicts::solution(uint64_t lineBudget) const {
  Report report;
  report.verdict = proof_->verdict();
  report.lines = proof_->lines();
  for (Line& line : report.lines) proof_->extend(line, lineBudget / report.lines.size());
  return report;
}

bool RootVerdicts::confirm(const std::vector<Line>& lines, uint64_t budget) {
  if (proof_) return false;
  const int bestPlies = lines.front().score.matePlies().value_or(0);
  if (bestPlies < 0 && coversAllMoves_ && !lost_.isLoss()) {
    lost_ = confirmer_.confirmLoss(state_, -bestPlies, budget);
  }
  bool allKnown = true;
  for (const Line& line : lines) {
    if (line.score.matePlies() && !verdictOf(line.move()).isKnown()) {
      confirmed_[line.move()] = confirmer_.confirmMove(state_, line, budget / lines.size());
    }
    allKnown = allKnown && verdictOf(line.move()).isKnown();
  }
  // One move that loses says nothing of the others, which the search has only estimated.
  return allKnown && (bestPlies > 0 || lost_.isLoss());
}

Verdict RootVerdicts::verdictOf(Cell move) const {
  if (proof_) return proof_->verdictOf(move);
  const auto found = confirmed_.find(move);
  if (found != confirmed_.end() && found->second.isKnown()) return found->second;
  if (!lost_.isLoss()) return {};
  return {Outcome::kLoss, Outcome::kLoss, lost_.withinPlies, false};
}

Report RootVerdicts::annotate(std::vector<Line> lines) const {
  const size_t lineCount = lines.size();
  for (const Line& proved : proof_ ? proof_->lines() : std::vector<Line>()) {
    const bool isNew = std::ranges::count(lines, proved.move(), &Line::move) == 0;
    if (isNew && proved.verdict.atLeast > Outcome::kLoss) lines.push_back(proved);
  }
  for (Line& line : lines) {
    line.verdict = verdictOf(line.move());
    line.score = agreeing(line.score, line.verdict);
  }
  std::ranges::stable_sort(lines, std::greater(), [](const Line& line) {
    return std::pair(line.verdict.isWin(), line.score.points);
  });
  lines.resize(lineCount);

  Report report;
  report.verdict = proof_ ? proof_->verdict() : lost_;
  if (const Verdict& best = lines.front().verdict; !proof_ && best.isWin()) {
    report.verdict = {Outcome::kWin, Outcome::kWin, best.withinPlies, best.withinPlies == 1};
  }
  report.lines = std::move(lines);
  return report;
}

}  // namespace kinrow
