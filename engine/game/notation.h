#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/position.h"

namespace kinrow {

/// Cuts a move list into single moves: `h8 i9`, `h8i9`, `P@h8,P@i9` or, under gravity, `4453`.
/// Throws Error for text that is no move list.
std::vector<std::string_view> splitMoves(std::string_view text, const Game& game);

/// Reads `h8`, `P@H8` or `pass`; under gravity also a column, as `d` or `4`, for its landing cell.
/// Throws Error for other text, a cell off the board or a full column. The cell may be occupied.
Cell parseMove(std::string_view text, const Position& position);

/// Whether the text is a whole board, which `parseBoard` reads, rather than a move list.
bool looksLikeBoard(std::string_view text, const std::optional<Game>& game);

/// Reads a FEN, a Codewars board or a picture. Without a game, the board's shape picks one.
/// Throws Error.
Position parseBoard(std::string_view text, const std::optional<Game>& game);

/// "2x/1xo/ox1 o".
std::string toFen(const Position& position);

}  // namespace kinrow
