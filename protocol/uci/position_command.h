#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/board/game_state.h"

namespace kinrow::protocol {

struct PositionCommand {
  GameState state;

  /// The words that are not known, which UCI passes over.
  std::string ignored;
};

/// Reads what follows `position`. Throws Error, also for a stray word that could be a move or a
/// board: passing over that would set up some other position.
PositionCommand parsePosition(std::string_view arguments, const std::optional<Game>& game);

}  // namespace kinrow::protocol
