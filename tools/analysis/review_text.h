#pragma once

#include <string>

#include "tools/analysis/review.h"
#include "tools/analysis/terminal_board.h"

namespace kinrow::analysis {

/// The final board, a row for each move, the missed wins and a summary. It has no last line end.
std::string reviewText(const GameReview& review, const Painter& painter);

}  // namespace kinrow::analysis
