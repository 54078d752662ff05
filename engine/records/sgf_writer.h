#pragma once

#include <string>

#include "engine/records/game_record.h"

namespace kinrow::records {

/// One SGF game tree and a line end. Black is x, and RU holds the game's spec.
std::string toSgf(const GameRecord& record);

}  // namespace kinrow::records
