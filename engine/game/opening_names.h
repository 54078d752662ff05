#pragma once

#include <span>
#include <string>

#include "engine/game/game.h"

namespace kinrow {

/// "Kagetsu (D4)": which of Renju's 13 direct and 13 indirect openings the moves from the empty
/// board begin with, in any reflection. Empty for any other moves or game.
std::string openingNameOf(const Game& game, std::span<const Cell> moves);

}  // namespace kinrow
