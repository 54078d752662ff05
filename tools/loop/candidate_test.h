#pragma once

#include <array>
#include <optional>
#include <string>

#include "engine/engine.h"
#include "tools/match/statistics.h"

namespace kinrow::loop {

/// An SPRT of one weight file against another, in this process and with this search.
struct CandidateTest {
  struct Outcome {
    match::Score score;
    match::Pentanomial pairs{};
    bool hasPassed = false;
  };

  /// Goes on from the games in the results file. Nothing if it is interrupted. Throws Error.
  std::optional<Outcome> run() const;

  Game game;

  /// The candidate's, and its opponent's.
  std::array<std::string, 2> weightFiles;
  Limits limits;
  match::Sprt sprt;

  /// A test that is undecided by then has failed.
  uint64_t mostGames = 0;
  uint64_t seed = 0;
  int threads = 1;

  /// A line for each game: its number from 0, and the candidate's half points.
  std::string resultsFile;
};

}  // namespace kinrow::loop
