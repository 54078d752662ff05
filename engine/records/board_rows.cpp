#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/game/notation.h"
#include "engine/records/board_reader.h"

namespace kinrow::records {

std::optional<Game> gameOfCellCount(size_t count, const std::optional<Game>& game) {
  const auto fits = [&](const std::optional<Game>& candidate) {
    return candidate && static_cast<size_t>(candidate->cellCount()) == count;
  };
  if (game) return fits(game) ? game : std::nullopt;
  for (int width = 1; width <= kMaxBoardSide && count <= kMaxCells; ++width) {
    const std::optional<Game> usual = Game::forShape(width, static_cast<int>(count) / width);
    if (fits(usual)) return usual;
  }
  return std::nullopt;
}

Position positionOfRows(BoardRows rows, std::optional<Side> toMove,
                        const std::optional<Game>& game) {
  if (rows.empty()) throw Error("the board has no rows");
  if (rows.size() == 1) {
    const std::string cells = std::move(rows.front());
    const std::optional<Game> shape = gameOfCellCount(cells.size(), game);
    if (!shape && game) {
      throw Error(fmt::format("the board has {} cells, but {} has {}", cells.size(), game->spec(),
                              game->cellCount()));
    }
    if (!shape) {
      throw Error(
          fmt::format("no game is usually played on {} cells; name one with --game", cells.size()));
    }
    rows.clear();
    for (size_t at = 0; at < cells.size(); at += shape->width())
      rows.push_back(cells.substr(at, shape->width()));
  }
  std::string fen;
  for (const std::string& row : rows) fen.append(row) += '/';
  fen.pop_back();
  Position position = parseBoard(fen, game);
  position.setToMove(toMove.value_or(position.toMove()));
  return position;
}

}  // namespace kinrow::records
