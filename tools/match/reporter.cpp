#include "tools/match/reporter.h"

#include <fmt/core.h>

#include "engine/base/error.h"
#include "tools/match/match_options.h"
#include "tools/match/summary.h"

namespace kinrow::match {

MatchReporter::MatchReporter(const Arguments& arguments, const Standings& standings)
    : standings_(standings),
      sprt_(sprtFrom(arguments)),
      asJson_(wantsJson(arguments)),
      every_(arguments.integer("every", 1, records::kMaxMatchGames).value_or(0)) {}

void MatchReporter::requireTestFits() const {
  if (sprt_ && standings_.engines().size() != 2) throw Error("--sprt needs exactly two engines");
}

bool MatchReporter::isDecided() const {
  return sprt_ && sprt_->decision(standings_.engines().front().pairs);
}

void MatchReporter::expect(uint64_t gamesLeft) {
  gamesBefore_ = standings_.games();
  gamesInAll_ = gamesBefore_ + gamesLeft;
}

void MatchReporter::gameEnded(const records::MatchGame& game) {
  if (isForfeit(game.ending)) {
    progress_.erase();
    printError(fmt::format("game {} is forfeited: {}", game.number, game.record.comment));
  }
  const uint64_t games = standings_.games();
  const auto line = [&] { return summaryLine(standings_, sprt_); };
  if (every_ > 0 && games % every_ == 0 && games < gamesInAll_) {
    progress_.erase();
    printLine(asJson_ ? summaryJson(standings_, sprt_)
                      : fmt::format("{} games: {}", games, line()));
  }
  if (!progress_.isDue()) return;
  if (sprt_) {
    progress_.show(fmt::format("{} games: {}", games, line()));
  } else {
    progress_.showCount(line() + ";", games, gamesInAll_, gamesBefore_);
  }
}

void MatchReporter::printSummary() {
  progress_.erase();
  printLine(asJson_ ? summaryJson(standings_, sprt_) : summaryText(standings_, sprt_));
}

}  // namespace kinrow::match
