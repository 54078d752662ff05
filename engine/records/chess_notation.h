#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/game/position.h"

// How programs made for chess variants, such as cutechess and Fairy-Stockfish, write our games.
namespace kinrow::records {

/// "cfour". Nothing for a game or size that those programs have no name for.
std::optional<std::string_view> chessVariantOf(const Game& game);

/// "3/1P1/3[PPPPpppp] b - - 0 1": x is White, and the bracket holds the stones yet to be played.
std::string toChessFen(const Position& position);

/// "P@d1", or "pass".
inline std::string toDrop(Cell cell) {
  return (cell == kPass ? "" : "P@") + toString(cell);
}

}  // namespace kinrow::records
