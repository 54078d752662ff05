#include "engine/search/root_verdicts.h"

#include <algorithm>
#include <tuple>

namespace kinrow {
namespace {

constexpr uint64_t kFewestConfirmingNodes = 1000;
constexpr uint64_t kFewestNodesInTurn = 512;
constexpr int kTurnsOfGlance = 16;
constexpr uint64_t kFewestNodesForSolvedLines = 20'000;

/// A proof that is still in the hash needs next to none.
constexpr uint64_t kNodesForWinningLine = 2000;

/// A proved win may be far longer than the quickest, so the play search looks this far for one.
constexpr int kPliesToShortenWin = 10;

/// The score, changed as little as the verdict demands.
Estimate agreeing(Estimate score, const Verdict& verdict) {
  const int proved = pointsOf(verdict).points;
  if (verdict.exactDistance) return {proved};
  if (verdict.atLeast >= Outcome::kDraw) score.points = std::max(score.points, proved);
  if (verdict.atMost <= Outcome::kDraw) score.points = std::min(score.points, proved);
  return score;
}

}  // namespace

RootVerdicts::RootVerdicts(Scheduler& provers, const GameState& state, const Limits& limits,
                           int lineCount)
    : control_(provers.control()),
      state_(state),
      coversAllMoves_(limits.searchMoves.empty()),
      allowance_(provers.allowanceInPlay(
          state.position(), lineCount > 1 && lineCount >= std::ssize(state.legalMoves()))),
      proof_(provers, state, limits, lineCount) {}

bool RootVerdicts::takeTurnAfter(uint64_t searchNodes, const Line& best) {
  const uint64_t nodes = allowance_.nodesAfter(searchNodes);
  if (nodes < kFewestNodesInTurn && !hasAllowance()) return false;
  // The search prunes the opponent's unlikely attacks, and one of them may win.
  if (!isSolving() && !proof_.verdictOf(best.move()).isKnown()) {
    proof_.testClaim(best.move(), {opponent(state_.toMove()), kMaxCells},
                     std::min(nodes, control_.nodesLeft()) / 4);
  }
  return takeTurn(nodes);
}

void RootVerdicts::glance() {
  if (isSolving() || allowance_.perSearchNode == 0) return;
  for (int turn = 0; turn < kTurnsOfGlance && !control_.isPastSoftLimit(0.25); ++turn) {
    if (proof_.advance(kFewestNodesInTurn)) return;
  }
}

std::optional<int> RootVerdicts::scoreIfRefuted(Cell move) const {
  const Verdict verdict = proof_.verdictOf(move);
  if (!verdict.isLoss() || isSolving() || proof_.verdict().isLoss()) return std::nullopt;
  return pointsOf(verdict).points;
}

bool RootVerdicts::takeTurn(uint64_t nodes) {
  // Under a node limit, the provers must leave the play search enough to find a move.
  if (nodes == 0 || !proof_.advance(std::min(nodes, control_.nodesLeft() / 2))) return false;
  // Without distances, the play search still finds the quicker win or the longer defence.
  return (isSolving() || proof_.verdict().isDraw()) && hasMove();
}

Report RootVerdicts::solution() const {
  Report report;
  report.verdict = proof_.verdict();
  report.lines = proof_.lines();
  const uint64_t budget = kFewestNodesForSolvedLines + control_.nodes() / 8;
  for (Line& line : report.lines) proof_.extend(line, budget / report.lines.size());
  report.depth = report.verdict.withinPlies.value_or(state_.position().emptyCount());
  report.selectiveDepth = report.depth;
  return report;
}

bool RootVerdicts::confirm(const std::vector<Line>& lines, int plies) {
  if (isSolving()) return false;
  const uint64_t budget = kFewestConfirmingNodes + control_.nodes() / 4;
  const int bestPlies = lines.front().score.matePlies().value_or(0);
  if (bestPlies < 0 && coversAllMoves_ && !proof_.verdict().isLoss()) {
    // A second pass draws, so after the first the question is whether the mover has more.
    if (state_.position().passes() > 0) {
      proof_.advance(budget);
    } else {
      proof_.testClaim(claimOf(lines.front()), budget);
    }
  }
  bool allKnown = true;
  for (const Line& line : lines) {
    if (needsTest(line)) proof_.testClaim(line.move(), claimOf(line), budget / lines.size());
    allKnown = allKnown && proof_.verdictOf(line.move()).isKnown();
  }
  // One move that loses says nothing of the others, which the search has only estimated.
  const Verdict verdict = proof_.verdict();
  const bool noCellSaves = verdict.isLoss() || (verdict.isDraw() && state_.position().passes() > 0);
  if (allKnown && (bestPlies > 0 ? verdict.isWin() : bestPlies < 0 && noCellSaves)) return true;
  return verdict.isWin() && lines.size() == 1 && plies >= kPliesToShortenWin;
}

bool RootVerdicts::needsTest(const Line& line) const {
  const std::optional<int> claimed = line.score.matePlies();
  if (!claimed) return false;
  const Verdict verdict = proof_.verdictOf(line.move());
  // A win that the provers found by themselves may be much longer than the claim.
  return !verdict.isKnown() || (hasAllowance() && *claimed > 0 && verdict.withinPlies > claimed);
}

Claim RootVerdicts::claimOf(const Line& line) const {
  const int plies = line.score.matePlies().value_or(0);
  return {plies > 0 ? state_.toMove() : opponent(state_.toMove()), std::abs(plies)};
}

Report RootVerdicts::annotate(std::vector<Line> lines) const {
  const size_t lineCount = lines.size();
  for (const Line& proved : proof_.lines()) {
    const bool isNew = std::ranges::count(lines, proved.move(), &Line::move) == 0;
    if (isNew && proved.verdict.atLeast > Outcome::kLoss) lines.push_back(proved);
  }
  for (Line& line : lines) {
    line.verdict = proof_.verdictOf(line.move());
    line.score = agreeing(line.score, line.verdict);
  }
  std::ranges::stable_sort(lines, std::greater(), [](const Line& line) {
    return std::tuple(line.verdict.isWin(), !line.verdict.isLoss(), line.score.points);
  });
  lines.resize(lineCount);

  Report report;
  report.verdict = proof_.verdict();
  report.lines = std::move(lines);
  return report;
}

Report RootVerdicts::conclude(std::vector<Line> lines) const {
  Report report = annotate(std::move(lines));
  for (Line& line : report.lines) {
    if (line.verdict.withinPlies) proof_.extend(line, kNodesForWinningLine);
  }
  return report;
}

}  // namespace kinrow
