#pragma once

#include "engine/board/pattern_board.h"
#include "engine/board/situation.h"
#include "engine/runtime/stop_control.h"

namespace kinrow {

/// The search at the leaves: kWon if the side to move wins by one four after another. It follows
/// only fours that lead somewhere, so it is quick but not complete. Nobody may have a five to make.
Situation searchFours(PatternBoard& board, NodeCounter& counter);

}  // namespace kinrow
