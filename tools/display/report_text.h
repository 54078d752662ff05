#pragma once

#include <string>

#include "engine/runtime/report.h"

namespace kinrow {

/// "win in 7 plies", "loss within 12 plies", "draw", "unknown (at least a draw)".
std::string describeVerdict(const Verdict& verdict);

/// What is proved if that is known, and otherwise the score, marked as an estimate.
std::string describeValue(const Line& line);

/// "1.2M nodes in 0.8 s".
std::string describeEffort(const Report& report);

}  // namespace kinrow
