#pragma once

#include <array>
#include <bit>

#include "engine/base/bits.h"
#include "engine/board/pattern_board.h"

namespace kinrow {

/// Some of the cells on the four lines through a centre. Each line has 16 bits, of which bit 5 is
/// the centre, so one operation serves all four. A window of five cells is known by its first.
using Star = uint64_t;

constexpr int kStarCentre = 5;
constexpr Star onEveryLine(uint16_t cells) {
  return cells * Star{0x0001'0001'0001'0001};
}

constexpr Star cellsOfWindows(Star windows) {
  const Star pairs = windows | windows << 1;
  return pairs | pairs << 2 | windows << 4;
}
constexpr Star windowsWithAnyOf(Star cells) {
  const Star pairs = cells | cells >> 1;
  return pairs | pairs >> 2 | cells >> 4;
}

/// Removes the lowest of the cells, which must not be none, and returns it.
inline Square popSquare(Square centre, Star& cells) {
  static constexpr auto kSteps = [] {
    std::array<int16_t, 64> steps{};
    for (int bit = 0; bit < 64; ++bit) {
      steps[bit] = static_cast<int16_t>((bit % 16 - kStarCentre) * kSquareSteps[bit / 16]);
    }
    return steps;
  }();
  return centre + kSteps[popLowestIndex(cells)];
}

/// A word of two planes for each line of the board, as LineBoard numbers them.
class LinePlanes {
 public:
  void clear() { words_.fill(0); }
  void assign(const LineBoard& board) {
    for (int line = 0; line < LineBoard::kLineCount; ++line) {
      words_[line] = board.stones(kX, line) | uint64_t{board.stones(kO, line)} << 32;
    }
  }

  bool holdsNone(Square square) const {
    return (words_[square >> 5] >> (square & 31) & kBothPlanes) == 0;
  }

  /// `planes` has a bit at 0 for the first plane, and one at 32 for the second.
  [[gnu::always_inline]] void toggle(Square square, uint64_t planes) {
    for (int direction = 0; direction < 4; ++direction) {
      const Cell cell = cellOf(square);
      words_[LineBoard::lineOf(cell, direction)] ^= planes << LineBoard::bitOf(cell, direction);
    }
  }

  /// This plane and then the other. Cells off the board have any value.
  [[gnu::always_inline]] std::array<Star, 2> around(Square square, int plane) const {
    const auto along = [&](int direction) {
      const Cell cell = cellOf(square);
      const int turn = LineBoard::bitOf(cell, direction) - kStarCentre + 32 * plane;
      return std::rotr(words_[LineBoard::lineOf(cell, direction)], turn & 63) &
             kBothPlanes * UINT16_MAX;
    };
    const uint64_t straight = along(0) | along(1) << 16;
    const uint64_t diagonal = along(2) | along(3) << 16;
    return {(straight & UINT32_MAX) | diagonal << 32, straight >> 32 | diagonal >> 32 << 32};
  }

  static constexpr uint64_t kBothPlanes = 1 | uint64_t{1} << 32;

 private:
  std::array<uint64_t, LineBoard::kLineCount> words_{};
};

/// What lies around a cell if one side has a stone on it.
struct Surroundings {
  Star own;
  Star enemy;
  Star empty;

  /// The windows through the cell that could still win, and those of them with so many own stones.
  Star live;
  Star twos;
  Star threes;
  Star fours;
};

/// A board for five in a row that keeps nothing but its stones. A move changes four
/// words, and threats are worked out for just the cell that is asked about.
class StarBoard {
 public:
  static constexpr int kK = 5;

  explicit StarBoard(const Game& game);

  void reset(const LineBoard& board) { stones_.assign(board); }
  void toggle(Square square, Side side) { stones_.toggle(square, uint64_t{1} << 32 * side); }
  bool isEmpty(Square square) const { return stones_.holdsNone(square); }

  /// The cell has no enemy stone.
  [[gnu::always_inline]] Surroundings around(Square square, Side side) const {
    const auto [ours, theirs] = stones_.around(square, side);
    const Star own = (ours & onBoard_[square]) | onEveryLine(1 << kStarCentre);
    const Star enemy = theirs & onBoard_[square];
    const Star free = onBoard_[square] & ~enemy;
    Star live = ~windowsWithAnyOf(~free) & onEveryLine(0b111110);
    if (!overlineWins_[side]) live &= ~(own << 1 | own >> kK);
    if (closedRunFails_) live &= ~(enemy << 1 & enemy >> kK);

    // Two full adders count the stones of all twenty windows.
    const auto [low, firstCarry] = add(own, own >> 1, own >> 2);
    const auto [odd, secondCarry] = add(low, own >> 3, own >> 4);
    const Star twoOrThree = live & (firstCarry ^ secondCarry);
    return {own,
            enemy,
            free & ~own,
            live,
            twoOrThree & ~odd,
            twoOrThree & odd,
            live & firstCarry & secondCarry};
  }

  /// Of windows with equally many stones, the first of each pair that can grow into an open four.
  Star openPairs(const Surroundings& around, Star windows) const {
    const Star pairs = windows & windows >> 1 & around.empty & around.empty >> kK;
    return closedRunFails_ ? pairs & ~(around.enemy << 1 | around.enemy >> (kK + 1)) : pairs;
  }

  /// The cells that stop all the fours, of which there are some.
  Star defencesToFours(const Surroundings& around) const {
    if (closedRunFails_) return defencesInCaro(around);
    const Star fives = cellsOfWindows(around.fours) & around.empty;
    return hasSeveralBits(fives) ? 0 : fives;
  }

  /// The cells that spoil all these open pairs. In Caro, so does a stone just beyond one.
  Star defencesToThrees(const Surroundings& around, Star pairs) const {
    Star cells = around.empty;
    for (; pairs != 0; pairs &= pairs - 1) {
      cells &= closedRunFails_ ? (lowestBit(pairs) >> 1) * 0xff : lowestBit(pairs) * 0x3f;
    }
    return cells;
  }

  /// Whether Renju would forbid Black the cell, if all its threes were true ones. It makes no five.
  bool seemsFoul(const Surroundings& around) const;

 private:
  static constexpr std::array<Star, 2> add(Star a, Star b, Star c) {
    return {a ^ b ^ c, (a & b) | ((a ^ b) & c)};
  }

  static Star defencesInCaro(const Surroundings& around);

  std::array<bool, 2> overlineWins_;
  bool closedRunFails_;
  std::array<Star, kSquareCount> onBoard_{};
  LinePlanes stones_;
};

}  // namespace kinrow
