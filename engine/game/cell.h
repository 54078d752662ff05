#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string>

namespace kinrow {

/// x moves first. A plain enum, because sides index arrays everywhere.
enum Side : uint8_t { kX, kO };

constexpr Side opponent(Side side) {
  return side == kX ? kO : kX;
}
constexpr char letterOf(Side side) {
  return side == kX ? 'x' : 'o';
}

enum class Stone : uint8_t { kNone, kX, kO };

constexpr Stone stoneOf(Side side) {
  return side == kX ? Stone::kX : Stone::kO;
}

/// A cell, or a step between cells. Column 0, row 0 is a1, at the bottom left.
struct Cell {
  int column = 0;
  int row = 0;

  friend constexpr auto operator<=>(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.column + b.column, a.row + b.row}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.column - b.column, a.row - b.row}; }
  friend constexpr Cell operator*(int times, Cell step) {
    return {times * step.column, times * step.row};
  }
};

/// The move that places no stone. Only Renju has it.
constexpr Cell kPass{-1, -1};

/// The steps from one cell to the other, where a diagonal step counts as one.
constexpr int distanceBetween(Cell a, Cell b) {
  return std::max({a.column - b.column, b.column - a.column, a.row - b.row, b.row - a.row});
}

/// The steps along a row, a column, a rising diagonal and a falling diagonal.
constexpr std::array<Cell, 4> kDirections{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

/// "h8", or "pass".
std::string toString(Cell cell);

/// "h8 i9 j10".
std::string toString(std::span<const Cell> cells);

}  // namespace kinrow
