#include "engine/game/cell.h"

namespace kinrow {

std::string toString(Cell cell) {
  if (cell == kPass) return "pass";
  const bool hasLetter = cell.column >= 0 && cell.column < 26;
  std::string name(1, hasLetter ? static_cast<char>('a' + cell.column) : '?');
  return name += std::to_string(cell.row + 1);
}

std::string toString(std::span<const Cell> cells) {
  std::string text;
  for (const Cell cell : cells) {
    if (!text.empty()) text += ' ';
    text += toString(cell);
  }
  return text;
}

}  // namespace kinrow
