#pragma once

#include "engine/board/pattern_board.h"
#include "engine/board/rated_move.h"

namespace kinrow {

/// Adds the moves that may stop all the opponent's open fours, and the mover's own fours.
void addDefencesToThrees(PatternBoard& board, MoveList& moves);

/// For Caro, where a four is also stopped by closing its far end: adds the cells that may stop it.
void addDefencesToFour(const PatternBoard& board, MoveList& moves);

}  // namespace kinrow
