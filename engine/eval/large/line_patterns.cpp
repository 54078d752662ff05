#include "engine/eval/large/line_patterns.h"

namespace kinrow {
namespace {

/// The empty half of each length, which is the first of that length.
constexpr std::array<int, kPatternReach + 2> kBlankHalves{0, 1, 4, 13, 40, kHalfPatterns};

int blankHalf(const Game& game, Cell cell, Cell step) {
  int length = 0;
  while (length < kPatternReach && game.contains(cell + (length + 1) * step)) ++length;
  return kBlankHalves[length];
}

int lengthOf(int half) {
  int length = 0;
  while (half >= kBlankHalves[length + 1]) ++length;
  return length;
}

std::array<uint8_t, kHalfPatterns> listHalves(std::array<int, 3> stones) {
  std::array<uint8_t, kHalfPatterns> halves{};
  for (int half = 0; half < kHalfPatterns; ++half) {
    halves[half] = static_cast<uint8_t>(rewrittenHalf(half, kPatternReach, stones));
  }
  return halves;
}

std::array<uint16_t, kPatterns> listUndirected(const std::array<uint8_t, kHalfPatterns>& halves) {
  std::array<uint16_t, kPatterns> numbers{};
  for (int pattern = 0; pattern < kPatterns; ++pattern) {
    numbers[pattern] = static_cast<uint16_t>(
        undirectedPatternOf(halves[pattern / kHalfPatterns], halves[pattern % kHalfPatterns]));
  }
  return numbers;
}

}  // namespace

std::optional<Stone> stoneIn(int half, int place) {
  if (place >= lengthOf(half)) return std::nullopt;
  int digits = half - kBlankHalves[lengthOf(half)];
  for (; place > 0; --place) digits /= 3;
  return Stone(digits % 3);
}

int rewrittenHalf(int half, int cells, std::array<int, 3> stones) {
  const int length = lengthOf(half);
  int digits = half - kBlankHalves[length];
  int rewritten = kBlankHalves[std::min(length, cells)];
  for (int place = 0, unit = 1; place < std::min(length, cells); ++place, unit *= 3, digits /= 3) {
    rewritten += unit * stones[digits % 3];
  }
  return rewritten;
}

const std::array<uint8_t, kHalfPatterns>& halvesFor(Side side) {
  static const std::array bySide{listHalves({0, 1, 2}), listHalves({0, 2, 1})};
  return bySide[side];
}

const std::array<uint16_t, kPatterns>& undirectedPatternsFor(Side side) {
  static const std::array bySide{listUndirected(halvesFor(kX)), listUndirected(halvesFor(kO))};
  return bySide[side];
}

LinePatterns::LinePatterns(const Game& game) {
  for (int index = 0; index < game.cellCount(); ++index) {
    const Cell cell = game.cellAt(index);
    for (int direction = 0; direction < 4; ++direction) {
      const Cell step = kDirections[direction];
      const CellPatterns pattern =
          blankHalf(game, cell, step) * kHalfPatterns + blankHalf(game, cell, -1 * step);
      blank_[kMargin + squareOf(cell)] |= pattern << 16 * direction;
    }
  }
  patterns_ = blank_;
}

}  // namespace kinrow
