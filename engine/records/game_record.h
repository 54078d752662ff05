#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "engine/game/position.h"
#include "engine/game/result.h"
#include "engine/records/game_tree.h"

namespace kinrow::records {

/// One game, as every file format holds it.
struct GameRecord {
  /// The empty board, unless stones were set up.
  Position start;
  std::vector<Cell> moves;

  /// By Side. Empty where the name is not known.
  std::array<std::string, 2> players;

  /// As recorded: a game lost on time has a winner but no line.
  Result result = Result::kOngoing;
  std::string comment;

  /// All that the file holds, of which the above is the main line. Null if that is all.
  std::shared_ptr<const GameTree> tree{};

  /// Its place among the games of the files that were read, from 1; or 0.
  size_t number = 0;

  const Game& game() const { return start.game(); }
  bool isSetUp() const { return start.stoneCount() > 0 || start.toMove() != kX; }

  /// Who plays move number `ply`, counted from 0.
  Side moverAt(size_t ply) const {
    return ply % 2 == 0 ? start.toMove() : opponent(start.toMove());
  }
};

}  // namespace kinrow::records
