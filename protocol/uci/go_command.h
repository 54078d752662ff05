#pragma once

#include <string_view>

#include "engine/board/game_state.h"
#include "engine/runtime/limits.h"

namespace kinrow::protocol {

/// Reads the words after `go`, with UCI's or UGI's names for the clocks. Throws Error.
Limits parseGo(std::string_view arguments, const GameState& state);

}  // namespace kinrow::protocol
