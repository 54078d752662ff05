#include "engine/records/chess_notation.h"

#include <algorithm>

#include "engine/game/notation.h"

namespace kinrow::records {

std::optional<std::string_view> chessVariantOf(const Game& game) {
  for (const std::string_view name : {"tictactoe", "cfour", "gomoku", "gomokufreestyle"}) {
    if (Game::parse(name) == game) return name;
  }
  return std::nullopt;
}

std::string toChessFen(const Position& position) {
  std::string fen = toFen(position);
  fen.resize(fen.find(' '));
  std::ranges::replace(fen, 'x', 'P');
  std::ranges::replace(fen, 'o', 'p');

  const bool xMoves = position.toMove() == kX;
  const int xInHand = (position.emptyCount() + (xMoves ? 1 : 0)) / 2;
  fen.append("[").append(xInHand, 'P').append(position.emptyCount() - xInHand, 'p');
  return fen + (xMoves ? "] w - - 0 1" : "] b - - 0 1");
}

}  // namespace kinrow::records
