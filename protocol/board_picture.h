#pragma once

#include <string>
#include <vector>

#include "engine/board/game_state.h"

namespace kinrow {

/// The board as lines of text with its coordinates. The winning line is in capitals and brackets,
/// and the cells that Renju forbids Black are stars.
std::vector<std::string> drawBoard(const GameState& state);

/// One line, such as "o to move" or "x wins: a1 b2 c3".
std::string describeStatus(const GameState& state);

}  // namespace kinrow
