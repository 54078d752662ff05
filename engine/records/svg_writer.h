#pragma once

#include <span>
#include <string>

#include "engine/records/game_record.h"

namespace kinrow::records {

/// One SVG picture with a diagram of each game, its stones numbered.
std::string toSvg(std::span<const GameRecord> games);

}  // namespace kinrow::records
