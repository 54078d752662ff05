#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "engine/records/match_file.h"
#include "tools/match/statistics.h"

namespace kinrow::match {

/// One engine's results against all its opponents.
struct Standing {
  std::string name;
  Score score;
  Pentanomial pairs{};

  /// Without the games that either side forfeited.
  Score playedOut;

  /// The games that this engine forfeited.
  std::map<records::Ending, uint64_t> forfeits;

  uint64_t moves = 0;
  std::chrono::duration<double, std::milli> totalTime{};
  std::chrono::duration<double, std::milli> longestTime{};

  Rating rating() const { return rate(score, pairs); }
  uint64_t forfeitCount() const;
  double meanMilliseconds() const;
};

/// The tally of one match, whose games may come in any order. It keeps one bit for each game.
class Standings {
 public:
  /// Takes its match from the first game.
  Standings() = default;
  Standings(std::string matchId, const std::vector<std::string>& names);

  /// False, changing nothing, for a game already counted. Throws Error for another match's game.
  bool add(const records::MatchGame& game);

  bool has(uint64_t number) const { return number < counted_.size() && counted_[number]; }
  uint64_t games() const { return games_; }
  uint64_t forfeits() const;

  /// In the order of the command line.
  const std::vector<Standing>& engines() const { return engines_; }

 private:
  Standing& standingOf(const std::string& name);
  void completePair(const records::MatchGame& game);

  std::string matchId_;
  std::vector<Standing> engines_;
  uint64_t games_ = 0;
  std::vector<bool> counted_;

  /// By the number of a game whose partner is still to come: the half points that x made in it.
  std::map<uint64_t, int> unpaired_;
};

}  // namespace kinrow::match
