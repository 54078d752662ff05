#pragma once

#include <string>
#include <string_view>

#include "engine/records/game_record.h"

// How people name and draw each game.

namespace kinrow::records {

/// "Renju 15x15", "Connect Four 9x6, 5 in a row".
std::string titleOf(const Game& game);

/// The title, and then the name of a Renju opening: "Renju 15x15, Kagetsu (D4)".
std::string titleOf(const GameRecord& record);

/// "Kagetsu (D4)", or nothing.
std::string openingNameOf(const GameRecord& record);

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
