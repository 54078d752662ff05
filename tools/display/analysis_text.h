#pragma once

#include <string>

#include "tools/display/terminal_board.h"

namespace kinrow {

/// The board with each move's value on its cell, and a table of the lines. It has no last line end.
std::string analysisText(const GameState& state, const Report& report, const Painter& painter);

/// The same for the moves that are not proved to lose, and a count of the others.
std::string defencesText(const GameState& state, const Report& report, const Painter& painter);

}  // namespace kinrow
