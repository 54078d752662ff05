#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/board/game_state.h"
#include "engine/game/ruled_opening.h"

namespace kinrow::protocol {

struct PositionCommand {
  GameState state;

  /// The words that are not known, which UCI passes over.
  std::string ignored;

  /// While an opening rule has steps left.
  std::optional<RuledOpening> opening{};
};

/// Reads what follows `position`. Throws Error, also for a stray word that could be a move or a
/// board: passing over that would set up some other position.
PositionCommand parsePosition(std::string_view arguments, const std::optional<Game>& game,
                              std::optional<OpeningRule> rule);

}  // namespace kinrow::protocol
