#pragma once

#include "engine/board/pattern_board.h"
#include "engine/board/situation.h"
#include "engine/runtime/stop_control.h"

namespace kinrow {

/// VCF, victory by continuous fours: kWon if the side to move wins by one four after another. It
/// follows only fours that lead somewhere, so it is quick but not complete. Nobody may have a five
/// to make.
Situation searchVcf(PatternBoard& board, NodeCounter& counter);

}  // namespace kinrow
