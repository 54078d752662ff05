#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/board/square.h"

namespace kinrow {

// A line pattern is what stands on the four cells to either side of a cell along one line. Each
// half is a ternary number (empty, x, o) with the nearest cell lowest. A half that the edge cuts
// short has fewer digits, and comes before the longer ones.

constexpr int kPatternReach = 4;
constexpr int kHalfPatterns = 1 + 3 + 9 + 27 + 81;
constexpr int kPatterns = kHalfPatterns * kHalfPatterns;

/// A pattern and its mirror image share their weights.
constexpr int kUndirectedPatterns = kHalfPatterns * (kHalfPatterns + 1) / 2;

constexpr int undirectedPatternOf(int half, int otherHalf) {
  const int greater = std::max(half, otherHalf);
  return greater * (greater + 1) / 2 + std::min(half, otherHalf);
}

/// What stands on a half's cell, counted from 0 for the nearest. Nothing beyond the edge.
std::optional<Stone> stoneIn(int half, int place);

/// The half with only its first `cells` cells; a half of fewer is unchanged. With `stones`, each
/// empty cell, x and o becomes the digit given.
int rewrittenHalf(int half, int cells, std::array<int, 3> stones = {0, 1, 2});

/// For each half, its number as this side sees it: with its own stones as x's.
const std::array<uint8_t, kHalfPatterns>& halvesFor(Side side);

/// For each pattern, its undirected number as this side sees it.
const std::array<uint16_t, kPatterns>& undirectedPatternsFor(Side side);

/// A cell's four patterns, 16 bits for each direction.
using CellPatterns = uint64_t;

constexpr int patternIn(CellPatterns patterns, int direction) {
  return static_cast<uint16_t>(patterns >> 16 * direction);
}

/// The half that lies along the direction, and the one that lies against it.
constexpr std::array<unsigned, 2> halvesOf(unsigned pattern) {
  return {pattern / kHalfPatterns, pattern % kHalfPatterns};
}

/// The patterns of all the cells of a board, as stones come and go.
class LinePatterns {
 public:
  explicit LinePatterns(const Game& game);

  void clear() { patterns_ = blank_; }
  void add(Square square, Side side) { shift(square, side + 1); }
  void remove(Square square, Side side) { shift(square, -CellPatterns{side} - 1); }

  CellPatterns of(Square square) const { return patterns_[kMargin + square]; }

  /// Whether a stone lies within reach on one of the cell's lines.
  bool seesStone(Square square) const { return of(square) != blank_[kMargin + square]; }

 private:
  /// Rows are wide enough, and this is large enough, for a stone to ignore the edges.
  static constexpr int kMargin = kPatternReach * (kSquaresPerRow + 1);

  void shift(Square square, CellPatterns digit) {
    CellPatterns* const centre = &patterns_[kMargin + square];
    for (int direction = 0; direction < 4; ++direction) {
      CellPatterns change = digit << 16 * direction;
      for (int distance = 1; distance <= kPatternReach; ++distance, change *= 3) {
        centre[distance * kSquareSteps[direction]] += change;
        centre[-distance * kSquareSteps[direction]] += change * kHalfPatterns;
      }
    }
  }

  std::array<CellPatterns, kSquareCount + 2 * kMargin> blank_{};
  std::array<CellPatterns, kSquareCount + 2 * kMargin> patterns_{};
};

}  // namespace kinrow
