#pragma once

#include "engine/board/line_board.h"

namespace kinrow {

/// Whether a black stone on this empty cell would be an overline, a double four or a double three
/// without making five (RIF 9.2, 9.3). The board is changed meanwhile, and restored.
bool isForbiddenInRenju(LineBoard& board, Cell cell);

}  // namespace kinrow
