#include "engine/study/review.h"

#include <algorithm>

#include "engine/records/replay.h"
#include "engine/study/move_value.h"
#include "engine/study/searches.h"

namespace kinrow::study {
namespace {

constexpr Milliseconds kUsualReviewTime{500};

/// For finding again a proof that an earlier move has shown to exist.
constexpr uint64_t kMostNodesToReprove = 500'000;

constexpr double kInaccuracyCost = 0.07;
constexpr double kMistakeCost = 0.15;
constexpr double kBlunderCost = 0.30;

bool isAsGood(const Line& played, const Line& best) {
  const Verdict& ours = played.verdict;
  const Verdict& theirs = best.verdict;
  if (ours.isWin() && theirs.isWin()) {
    return ours.withinPlies.value_or(kMaxCells) <= theirs.withinPlies.value_or(kMaxCells);
  }
  if (ours.isLoss() && theirs.isLoss()) return ours.withinPlies >= theirs.withinPlies;
  // An estimate can round to certainty, but never equals a proof.
  if (ours.isLoss() || theirs.isWin()) return false;
  return winProbabilityOf(played) >= winProbabilityOf(best);
}

/// The rules themselves prove the value of a move that ends the game.
Line lastMoveLine(Cell move, Side mover, Result result) {
  if (result == Result::kDraw) return {{move}, {}, {Outcome::kDraw, Outcome::kDraw, {}, false}};
  const Outcome outcome = result == winFor(mover) ? Outcome::kWin : Outcome::kLoss;
  return {{move}, {static_cast<int>(outcome) * (Estimate::kWin - 1)}, {outcome, outcome, 1, true}};
}

/// What is known of a position: its best line, and what is proved of the position as a whole.
struct PositionValue {
  Line best;
  Verdict verdict;
};

/// The verdict for the other side, this many plies earlier.
Verdict reversed(Verdict verdict, int plies) {
  const auto opposite = [](Outcome outcome) { return Outcome(-static_cast<int>(outcome)); };
  verdict = {opposite(verdict.atMost), opposite(verdict.atLeast), verdict.withinPlies,
             verdict.exactDistance};
  if (verdict.withinPlies) *verdict.withinPlies += plies;
  return verdict;
}

/// A move's line, from the position that it leads to.
Line lineBefore(Cell move, const PositionValue& after) {
  Line line{
      {move}, {-after.best.score.points, after.best.score.drawChance}, reversed(after.verdict, 1)};
  line.pv.insert(line.pv.end(), after.best.pv.begin(), after.best.pv.end());
  if (line.score.matePlies()) line.score.points += line.score.points > 0 ? -1 : 1;
  return line;
}

/// No move is better than its position, so in a lost one each is lost.
void limitByPosition(Line& line, const Verdict& position) {
  if (line.verdict.atMost <= position.atMost) return;
  line.verdict.atMost = position.atMost;
  if (line.verdict.isLoss()) line.verdict.withinPlies = position.withinPlies;
  if (line.verdict.isKnown()) line.score = pointsOf(line.verdict);
}

/// Searches each position once. A played move is worth what the next position is.
class Reviewer {
 public:
  Reviewer(Searcher searcher, const records::GameRecord& record, const Limits& limits)
      : searcher_(searcher), limits_(limits), state_(records::finalState(record)) {
    if (state_.isOver() || !hasMove()) return;
    const Report report = search();
    after_ = {report.lines.front(), report.verdict};
  }

  bool hasMove() const { return !state_.moves().empty(); }

  /// Takes back the last move, and judges it.
  MoveReview stepBack() {
    const Cell move = state_.moves().back();
    const Result result = state_.result();
    state_.undo();
    const Side side = state_.toMove();
    const Report report = search();
    Line best = report.lines.front();
    Line played =
        result == Result::kOngoing ? lineBefore(move, after_) : lastMoveLine(move, side, result);

    limitByPosition(played, report.verdict);
    if (best.move() == move) {
      // On a clock, a forced move is hardly searched at all.
      const bool ownLineIsBetter =
          best.verdict.isKnown() || (report.depth > 1 && !played.verdict.isKnown());
      if (ownLineIsBetter) played = best;
      best = played;
    } else if (isAsGood(played, best)) {
      best = played;
    }
    after_ = {best, report.verdict};
    if (best.verdict.isWin() && !report.verdict.isWin()) {
      // One winning move proves the position won, though not how fast.
      after_.verdict = best.verdict;
      after_.verdict.exactDistance = best.verdict.withinPlies == 1;
    }
    return {state_.moves().size(), side, std::move(played), std::move(best)};
  }

 private:
  /// On a busy machine the time can run out before any move has a value, which would read as 50%.
  Report search() {
    Report report = searcher_.search(state_, limits_);
    if (report.depth > 0 || report.verdict.isKnown() || limits_.goal != Goal::kBestMove)
      return report;
    Limits shallow;
    shallow.depth = 2;
    shallow.cancel = limits_.cancel;
    shallow.usesStrategyBook = false;
    return searcher_.search(state_, shallow);
  }

  Searcher searcher_;
  const Limits& limits_;
  GameState state_;
  PositionValue after_;
};

/// Brings a move's review into line with what the move before has proved of its position.
void carryForward(Searcher searcher, const GameState& state, const Verdict& position, Limits limits,
                  MoveReview& move) {
  const auto isInLine = [&] {
    return move.best.verdict.atLeast == position.atLeast &&
           move.best.verdict.atMost <= position.atMost &&
           move.played.verdict.atMost <= position.atMost;
  };
  if (!position.isKnown() || isInLine()) return;
  limitByPosition(move.best, position);
  limitByPosition(move.played, position);
  limits.goal = Goal::kOutcome;
  limits.nodes = limits.nodes.value_or(kMostNodesToReprove);
  const auto reprove = [&](Line& line) {
    const Line proved = searcher.search(state, limits).lines.front();
    if (proved.verdict.isKnown()) line = proved;
  };
  if (!move.best.verdict.isKnown() || !isInLine()) reprove(move.best);
  // The played move may be as good as any, which its own search had no time to prove.
  if (!move.played.verdict.isKnown() && move.played.move() != kPass) {
    limits.searchMoves = {move.played.move()};
    reprove(move.played);
  }
  if (move.best.move() == move.played.move() || isAsGood(move.played, move.best)) {
    move.best = move.played = move.played.verdict.isKnown() ? move.played : move.best;
  }
}

}  // namespace

double MoveReview::cost() const {
  return std::max(winProbabilityOf(best) - winProbabilityOf(played), 0.0);
}

bool MoveReview::missesWin() const {
  const bool stillWins = played.verdict.isWin() || played.score.matePlies().value_or(0) > 0;
  return best.verdict.isWin() && !stillWins;
}

Label MoveReview::label() const {
  if (played.move() == best.move()) return Label::kBest;
  const bool crossesProof = played.verdict.isLoss() || missesWin();
  if (cost() >= (crossesProof ? kMistakeCost : kBlunderCost)) return Label::kBlunder;
  if (cost() >= kMistakeCost) return Label::kMistake;
  return cost() >= kInaccuracyCost ? Label::kInaccuracy : Label::kGood;
}

SideSummary GameReview::summaryOf(Side side) const {
  SideSummary summary;
  for (const MoveReview& move : moves) {
    if (move.side != side) continue;
    ++summary.moves;
    ++summary.counts[static_cast<size_t>(move.label())];
    summary.missedWins += move.missesWin() ? 1 : 0;
    summary.averageCost += move.cost();
  }
  summary.averageCost /= std::max(summary.moves, 1);
  return summary;
}

GameReview reviewGame(Searcher searcher, const records::GameRecord& record, const Limits& given,
                      const std::function<void(const MoveReview&)>& onMove) {
  Limits limits = limitsFor(record.game(), given, kUsualReviewTime);
  limits.usesStrategyBook = false;
  GameReview review{record, {}};
  for (Reviewer reviewer(searcher, record, limits); reviewer.hasMove();) {
    MoveReview move = reviewer.stepBack();
    if (limits.cancel != nullptr && *limits.cancel) break;
    if (onMove) onMove(move);
    review.moves.push_back(std::move(move));
  }
  std::ranges::reverse(review.moves);
  if (review.moves.size() < record.moves.size()) return review;

  GameState state(record.start);
  for (size_t ply = 1; ply < review.moves.size(); ++ply) {
    state.play(record.moves[ply - 1]);
    const Verdict position = reversed(review.moves[ply - 1].played.verdict, -1);
    carryForward(searcher, state, position, limits, review.moves[ply]);
  }
  return review;
}

}  // namespace kinrow::study
