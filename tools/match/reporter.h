#pragma once

#include <optional>

#include "tools/cli/arguments.h"
#include "tools/cli/terminal.h"
#include "tools/match/standings.h"

namespace kinrow::match {

/// Tells the user how a match stands.
class MatchReporter {
 public:
  /// Reads --sprt, --format and --every. Throws Error.
  MatchReporter(const Arguments& arguments, const Standings& standings);

  /// Throws Error for an SPRT of more than two engines.
  void requireTestFits() const;
  bool isDecided() const;

  void expect(uint64_t gamesLeft);
  void gameEnded(const records::MatchGame& game);
  void printSummary();

 private:
  const Standings& standings_;
  std::optional<Sprt> sprt_;
  bool asJson_;
  uint64_t every_;
  uint64_t gamesBefore_ = 0;
  uint64_t gamesInAll_ = 0;
  ProgressLine progress_;
};

}  // namespace kinrow::match
