#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/position.h"

// Boards as people and programs write them. The text has been through plainTyping. A reader
// returns nothing for text of another form, and throws Error for a faulty board of its own form.
namespace kinrow::records {

/// Rows of `x`, `o` and `.`, top row first. A single row may hold the whole board.
using BoardRows = std::vector<std::string>;

/// The game whose board has that many cells: the one given, or else a usual one.
std::optional<Game> gameOfCellCount(size_t count, const std::optional<Game>& game);

/// Without a side, x moves unless it has more stones.
Position positionOfRows(BoardRows rows, std::optional<Side> toMove,
                        const std::optional<Game>& game);

struct Picture {
  Position position;

  /// Whether a caption names the game.
  bool namesGame = false;
};

/// Letters or emoji, among any bars, rulers, coordinates and Kinrow's own captions.
std::optional<Picture> readPicture(std::string_view text, const std::optional<Game>& game);

/// The cells in a line of a picture, which is 0 for a ruler or a caption; or nothing for a line
/// that no picture has.
std::optional<size_t> cellsInPictureLine(std::string_view line);

/// Whether it is only the labels of three or more columns, as in `a b c` or `1 2 3`.
bool isColumnLabels(std::string_view line);

/// A nested or flat list of 0, 1, 2 or of 0, 1, -1, as JSON, Python or NumPy prints it. A flat
/// list that may be a list of columns must have a board's length.
std::optional<Position> readCellList(std::string_view text, const std::optional<Game>& game,
                                     bool zeroBased);

/// As cellsInPictureLine, for a line of such a list.
std::optional<size_t> cellsInListLine(std::string_view line);

}  // namespace kinrow::records
