#pragma once

#include <map>
#include <vector>

#include "engine/database/database.h"
#include "engine/records/game_record.h"

// Which moves the stored games made in each of their positions, and how those games ended.
namespace kinrow::database {

struct Tally {
  int64_t games = 0;
  std::array<int64_t, 2> wins{};  ///< by Side
  int64_t draws = 0;

  void count(Result result);
  Tally& operator+=(const Tally& other);
};

/// One position of one game. Its numbers are the same in every reflection and rotation.
struct Visit {
  int64_t position = 0;
  uint16_t move = 0;
  Result result = Result::kOngoing;
};

/// One for each move, and one for the end.
std::vector<Visit> visitsOf(const records::GameRecord& record);

/// Sorts the visits, and counts them in.
void addVisits(Database& database, std::vector<Visit>& visits);

struct PlayedMoves {
  /// All the games that reached the position, also those that ended there.
  Tally total;

  /// Each twin has the games of them all.
  std::map<Cell, Tally> byMove;
};

PlayedMoves playedAt(Database& database, const Position& position);

}  // namespace kinrow::database
