#pragma once

#include <string>

#include "engine/study/review.h"
#include "tools/display/terminal_board.h"

namespace kinrow {

/// The final board, a row for each move, the missed wins and a summary. It has no last line end.
std::string reviewText(const study::GameReview& review, const Painter& painter);

}  // namespace kinrow
