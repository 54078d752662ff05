#include "engine/study/searcher.h"

#include <algorithm>
#include <set>

#include "engine/database/knowledge.h"
#include "engine/study/searches.h"

namespace kinrow::study {
namespace {

using database::Knowledge;
using database::KnownMove;

/// Only where every position is solved quickly is a search likely to find a truer distance.
bool settles(const Verdict& verdict, const Game& game, const Limits& limits) {
  const bool wantsExact = limits.goal == Goal::kDistance && isSolvable(game);
  return verdict.isKnown() && (!wantsExact || verdict.isDraw() || verdict.exactDistance);
}

bool mayBePlayed(const std::vector<Cell>& line, const Limits& limits) {
  return !line.empty() && (limits.mayPass || line.front() != kPass);
}

Report recalledReport(std::vector<Line> lines, const Verdict& verdict, int depth = 0) {
  Report report;
  report.lines = std::move(lines);
  report.verdict = verdict;
  report.depth = depth;
  return report;
}

std::optional<Report> recallBest(const Knowledge& known, const Game& game, const Limits& limits) {
  const auto& [verdict, line, hasMove] = known.proof;
  Report report = recalledReport({}, verdict);
  if (settles(verdict, game, limits) &&
      (limits.valueOnly || (hasMove && mayBePlayed(line, limits)))) {
    if (hasMove) report.lines.push_back({line, pointsOf(verdict), verdict});
    return report;
  }
  return std::nullopt;
}

/// The stored estimate as a report, unless its move has since been proved to lose.
std::optional<Report> recallEstimate(const Knowledge& known, const Limits& limits, int leastDepth) {
  const std::optional<database::StoredEstimate>& estimate = known.estimate;
  if (limits.goal != Goal::kBestMove || known.proof.verdict.isKnown() || !estimate ||
      !estimate->isOwn || estimate->depth < leastDepth || !mayBePlayed(estimate->line, limits))
    return std::nullopt;
  const auto move = std::ranges::find(known.moves, estimate->line.front(),
                                      [](const KnownMove& some) { return some.line.move(); });
  if (move == known.moves.end() || move->line.verdict.isKnown()) return std::nullopt;
  return recalledReport({{estimate->line, estimate->score, move->line.verdict}},
                        known.proof.verdict, estimate->depth);
}

/// The best lines are known if all moves are proved, or enough of them win.
std::optional<Report> recallLines(const Knowledge& known, const GameState& state,
                                  const Limits& limits, size_t count) {
  std::vector<Line> lines;
  bool areAllSettled = true;
  std::set<Cell> images;
  const bool listsTwins = count >= state.legalMoves().size();
  for (const KnownMove& move : known.moves) {
    if (move.line.move() == kPass) continue;
    const bool isSettled = settles(move.line.verdict, state.game(), limits);
    areAllSettled = areAllSettled && isSettled;
    if (isSettled && (images.insert(known.form.toImage(move.line.move())).second || listsTwins))
      lines.push_back(move.line);
  }
  std::ranges::stable_sort(lines, database::isBetter);
  const bool winsEnough =
      lines.size() >= count && lines[count - 1].verdict.isWin() && !isSolvable(state.game());
  if (lines.empty() || !(areAllSettled || winsEnough)) return std::nullopt;
  lines.resize(std::min(lines.size(), count));
  return recalledReport(std::move(lines), known.proof.verdict);
}

/// Puts in the proofs that the search did not find again.
void addStoredProofs(Report& report, const Knowledge& known, const Limits& limits, size_t count) {
  bool isChanged = false;
  for (const KnownMove& move : known.moves) {
    if (!move.line.verdict.isKnown() || !mayBePlayed(move.line.pv, limits)) continue;
    const auto listed = std::ranges::find(report.lines, move.line.move(), &Line::move);
    const bool isMissingWin =
        listed == report.lines.end() && move.line.verdict.isWin() && !report.verdict.isWin();
    if (isMissingWin) {
      report.lines.push_back(move.line);
      report.verdict = known.proof.verdict;
    } else if (listed != report.lines.end() && !listed->verdict.isKnown()) {
      *listed = move.line;
    } else {
      continue;
    }
    isChanged = true;
  }
  if (isChanged) std::ranges::stable_sort(report.lines, database::isBetter);
  report.lines.resize(std::min(report.lines.size(), count));
  if (!report.verdict.isKnown() && known.proof.verdict.isKnown())
    report.verdict = known.proof.verdict;
}

/// None unless some are proved to lose, and some are not.
std::vector<Cell> movesNotProvedLost(const Knowledge& known) {
  std::vector<Cell> moves;
  size_t lost = 0;
  for (const KnownMove& move : known.moves) {
    if (move.line.move() == kPass) continue;
    move.line.verdict.isLoss() ? void(++lost) : moves.push_back(move.line.move());
  }
  return lost > 0 ? moves : std::vector<Cell>();
}

}  // namespace

Report searchWithDatabase(database::Database& database, bool isReadOnly, const Options& options,
                          const GameState& state, const Limits& limits, const EngineCall& search) {
  if (state.isOver() || options.skillLevel < Options::kFullStrength) return search(state, limits);
  const auto searchAndStore = [&](const Limits& own) {
    Report report = search(state, own);
    if (!isReadOnly) database::remember(database, state, own, report);
    return report;
  };
  if (limits.only || !limits.certificateFile.empty() || !limits.journalFile.empty() ||
      !limits.searchMoves.empty())
    return searchAndStore(limits);

  const Knowledge known(database, state);
  if (!isReadOnly) database::storeDeduction(database, state, known);
  const auto count = static_cast<size_t>(options.multiPv);
  std::optional<Report> recalled = count == 1 ? recallBest(known, state.game(), limits)
                                              : recallLines(known, state, limits, count);
  if (!recalled && count == 1 && limits.depth)
    recalled = recallEstimate(known, limits, *limits.depth);
  if (recalled) return *recalled;

  Report report = searchAndStore(limits);
  const bool wasLost = !report.lines.empty() && report.lines.front().verdict.isLoss();
  addStoredProofs(report, known, limits, count);
  if (count > 1 || limits.goal != Goal::kBestMove || report.verdict.isKnown()) return report;
  if (Limits others = limits; !wasLost && report.lines.front().verdict.isLoss()) {
    others.searchMoves = movesNotProvedLost(known);
    if (!others.searchMoves.empty()) report.lines = searchAndStore(others).lines;
  } else if (const auto deeper = recallEstimate(known, limits, report.depth + 1)) {
    if (!report.lines.front().verdict.isKnown()) {
      report.lines = deeper->lines;
      report.depth = deeper->depth;
    }
  }
  return report;
}

Report Searcher::search(const GameState& state, const Limits& limits,
                        const ReportHandler& onProgress) const {
  const auto call = [&](const GameState& own, const Limits& given) {
    const int count = engine_.options().multiPv;
    if (count == 1 || given.only || !given.searchMoves.empty())
      return engine_.search(own, given, onProgress);
    const std::vector<Cell> legal = own.legalMoves();
    Limits distinct = given;
    distinct.searchMoves = withoutTwins(own.position(), legal);
    if (count >= std::ssize(legal) || distinct.searchMoves.size() == legal.size())
      return engine_.search(own, given, onProgress);
    Report report = engine_.search(own, distinct, onProgress);
    // The engine does not know that those stood for all the moves, and so proves less of the whole.
    const Verdict& best = report.lines.front().verdict;
    if (best.isKnown() && report.verdict != best)
      report.verdict = engine_.search(own, given).verdict;
    return report;
  };
  if (database_ == nullptr) return call(state, limits);
  return searchWithDatabase(*database_, false, engine_.options(), state, limits, call);
}

}  // namespace kinrow::study
