#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/game_state.h"
#include "tools/records/game_record.h"

namespace kinrow::records {

inline const std::vector<std::string_view> kWrittenFormats{"moves", "fen", "sgf",
                                                           "psq",   "pgn", "svg"};

/// One game in one of kWrittenFormats, with a last line end. Throws Error for another format, or
/// for a game that the format cannot hold.
std::string writeRecord(const GameRecord& record, std::string_view format);

/// One SVG picture with a diagram of each game, its stones numbered.
std::string toSvg(std::span<const GameRecord> games);

/// The game after its last move.
GameState finalState(const GameRecord& record);

/// A record of the game so far, with no names.
GameRecord recordOf(const GameState& state);

/// "Renju 15x15", "Connect Four 9x6, 5 in a row".
std::string titleOf(const Game& game);

/// What players call the side: "Black", "Red" or "X".
std::string_view colourOf(Side side, const Game& game);

/// The player's name if it is known, or else the colour.
std::string playerOf(Side side, const GameRecord& record);

/// "Black wins", "Draw" or "Unfinished".
std::string describeResult(Result result, const Game& game);

/// How a game's board is drawn: crosses and noughts in squares, discs in a frame, or Go stones.
enum class Look : uint8_t { kMarks, kDiscs, kStones };
Look lookOf(const Game& game);

}  // namespace kinrow::records
