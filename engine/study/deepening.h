#pragma once

#include <functional>

#include "engine/database/database.h"
#include "engine/engine.h"

namespace kinrow::study {

/// One search that has been stored.
struct DeepeningStep {
  int64_t number = 0;

  /// The moves from the top to the position that was searched.
  std::vector<Cell> path;

  /// The top's best line and verdict, now.
  Line best;
  Verdict verdict;
};

/// Grows a position's tree in the database, one search at a time, until the position is proved,
/// `searches` are done or the limits cancel it. It goes on from what earlier runs have stored.
///
/// This is Lincke's drop-out expansion: the next leaf is the one whose path gives away the least
/// against the best moves, with a price on each ply. Values are backed up by minimax.
void deepen(Engine& engine, database::Database& database, const GameState& top,
            const Limits& limits, int64_t searches,
            const std::function<void(const DeepeningStep&)>& onStep);

}  // namespace kinrow::study
