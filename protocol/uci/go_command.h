#pragma once

#include <string>
#include <string_view>

#include "engine/board/game_state.h"
#include "engine/runtime/limits.h"

namespace kinrow::protocol {

struct GoCommand {
  Limits limits;

  /// Varies the steps of an opening.
  uint64_t seed = 0;

  /// The words that are not known, which UCI passes over.
  std::string ignored;
};

/// Such a word is refused if it is no legal move, where another would be passed over.
bool looksLikeMove(std::string_view word);

/// Reads what follows `go`, in UCI's words or UGI's. Throws Error for a bad number or move.
GoCommand parseGo(std::string_view arguments, const GameState& state);

}  // namespace kinrow::protocol
