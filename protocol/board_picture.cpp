#include "protocol/board_picture.h"

#include <algorithm>

namespace kinrow {

std::vector<std::string> drawBoard(const GameState& state) {
  const Game& game = state.game();
  const std::vector<Cell> winning = state.winningLine();
  const std::vector<Cell> forbidden = state.isOver() ? std::vector<Cell>() : state.forbiddenCells();
  const auto draw = [&](Cell cell) -> std::string {
    const Stone stone = state.position().at(cell);
    if (stone == Stone::kNone) return std::ranges::count(forbidden, cell) > 0 ? " * " : " . ";
    if (std::ranges::count(winning, cell) > 0) return stone == Stone::kX ? "[X]" : "[O]";
    return stone == Stone::kX ? " x " : " o ";
  };

  std::vector<std::string> lines;
  for (int row = game.height() - 1; row >= 0; --row) {
    std::string line = (row < 9 ? " " : "") + std::to_string(row + 1) + " ";
    for (int column = 0; column < game.width(); ++column) line += draw({column, row});
    if (line.back() == ' ') line.pop_back();
    lines.push_back(line);
  }
  std::string letters = "  ";
  for (int column = 0; column < game.width(); ++column) {
    letters.append("  ") += static_cast<char>('a' + column);
  }
  lines.push_back(letters);
  return lines;
}

std::string describeStatus(const GameState& state) {
  if (!state.isOver()) return letterOf(state.toMove()) + std::string(" to move");
  if (state.result() == Result::kDraw) return "draw";
  const std::vector<Cell> line = state.winningLine();
  return std::string(toString(state.result())) +
         " wins: " + (line.empty() ? "x made a forbidden move" : toString(line));
}

}  // namespace kinrow
