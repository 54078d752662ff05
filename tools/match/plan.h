#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/shared_options.h"
#include "tools/match/engine_spec.h"
#include "tools/match/opening_file.h"

namespace kinrow::match {

/// One game that is to be played.
struct ScheduledGame {
  uint64_t number = 0;

  /// By Side, before any swap: indices into Plan::engines.
  std::array<size_t, 2> engines{};
  size_t opening = 0;
};

/// Which games a match consists of. It goes in rounds: in each, every two opponents play that
/// round's opening from both sides. So a game's number does not depend on the match's length.
struct Plan {
  Game game;
  std::optional<OpeningRule> openingRule;
  std::vector<EngineSpec> engines;
  std::vector<Opening> openings;

  /// Who meets whom; the first of the two starts as x.
  std::vector<std::array<size_t, 2>> pairings;
  uint64_t gamesPerPairing = 0;

  /// Takes whole pairs of games.
  Shard shard;

  uint64_t rounds() const { return (gamesPerPairing + 1) / 2; }
  uint64_t lastNumber() const { return 2 * rounds() * pairings.size(); }

  /// Nothing if the game belongs to another shard, or is the partner of an odd last game.
  std::optional<ScheduledGame> gameNumbered(uint64_t number) const;

  /// A hash of all that decides the games, which leaves out the match's length and the shard.
  std::string matchId() const;
  std::vector<std::string> names() const;
};

/// Everyone against everyone, or in a gauntlet only the first engine against the others.
std::vector<std::array<size_t, 2>> pairEngines(size_t count, bool gauntlet);

}  // namespace kinrow::match
