#pragma once

#include <string>

#include "engine/records/game_record.h"

namespace kinrow::records {

/// One PGN game and a blank line. White is x. The Variant tag holds cutechess's name for the game,
/// or else its spec.
std::string toPgn(const GameRecord& record, std::string_view round = "?");

}  // namespace kinrow::records
