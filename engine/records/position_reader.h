#pragma once

#include <optional>
#include <string_view>

#include "engine/board/game_state.h"
#include "engine/records/record_reader.h"

namespace kinrow::records {

struct TypedPosition {
  GameState state;

  /// Whether neither the settings nor the text named the game.
  bool isGuessed = false;

  /// Whether it is in a form that the line protocol takes too.
  bool isPlain = false;
};

/// Reads a position in any form of the manual's; it opens no file. A text that GameState::parse
/// takes keeps that meaning. Moves that name no game are of `usualGame`, unless that is tic-tac-toe
/// and they do not fit it. Throws Error.
TypedPosition readPosition(std::string_view text, const ReadSettings& settings,
                           const Game& usualGame = {});

/// The last position of a file's game, which `number` picks if it has several; or a position that
/// was saved as text. Throws Error.
TypedPosition readPositionFile(std::string_view bytes, const ReadSettings& settings,
                               std::optional<int64_t> number = {});

}  // namespace kinrow::records
