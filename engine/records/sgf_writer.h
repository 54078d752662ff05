#pragma once

#include <string>

#include "engine/records/game_record.h"

namespace kinrow::records {

/// One SGF game tree and a line end. Black is x, and RU holds the game's spec, unless the record
/// came with another name for it.
std::string toSgf(const GameRecord& record);

/// `result` is for a tree that names none.
std::string toSgf(const GameTree& tree, Result result);

}  // namespace kinrow::records
