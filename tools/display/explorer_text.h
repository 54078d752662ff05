#pragma once

#include <string>

#include "engine/database/explorer.h"
#include "tools/display/terminal_board.h"

namespace kinrow {

/// The board, what is known of the position, and a row for each move.
std::string explorerText(const GameState& state, const database::Exploration& found,
                         const Painter& painter);

}  // namespace kinrow
