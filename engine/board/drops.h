#pragma once

#include "engine/board/rated_move.h"
#include "engine/board/situation.h"

// What gravity leaves of the candidates and of the threats at a glance.

namespace kinrow {

/// The lowest empty cell of each column that has one.
void listDrops(const PatternBoard& board, MoveList& moves);

/// As assessThreats. Only a winning cell that can be played at once is a threat.
Situation assessDrops(const PatternBoard& board);

/// For a game of either kind, where speed does not matter.
inline Situation assessAnyGame(PatternBoard& board) {
  return board.game().hasGravity() ? assessDrops(board) : assessThreats(board);
}

}  // namespace kinrow
