#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/runtime/report.h"

// Pieces of JSON, put together as text: a stream writes millions of them.

namespace kinrow {

/// `["h8","i9"]`.
std::string jsonCells(std::span<const Cell> cells);

/// The members `move`, `verdict`, `plies`, `score`, `win_probability` and `pv`, without braces. The
/// verdict is given apart, as it may be the position's. The line may be null.
std::string jsonMembers(const Line* line, const Verdict& verdict);

/// A whole object: the best line with the position's verdict, then `depth`, `nodes` and `time_ms`.
std::string toJson(const Report& report);

}  // namespace kinrow
