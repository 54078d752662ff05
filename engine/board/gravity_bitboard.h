#pragma once

#include <array>

#include "engine/base/assertion.h"
#include "engine/base/bits.h"
#include "engine/game/position.h"

namespace kinrow {

/// The bits that a gravity board takes when it is packed as GravityBitboard describes.
inline int packedBits(const Game& game) {
  return game.width() * (game.height() + 1);
}

/// A gravity board in one word of 64 or 128 bits. Columns lie end to end, each with an empty
/// guard bit on top, which stops lines and carries from running into the next column:
///
///     3  7 11     guards
///     2  6 10
///     1  5  9
///     0  4  8     bottom
template <class Word>
struct GravityBitboard {
  explicit GravityBitboard(const Game& game)
      : width(game.width()), height(game.height()), k(game.k()) {
    KINROW_ASSERT(packedBits(game) <= static_cast<int>(8 * sizeof(Word)));
    for (int column = 0; column < width; ++column) {
      bottom |= bitOf({column, 0});
      columns[column] = bitOf({column, height}) - bitOf({column, 0});
      cells |= columns[column];
    }
    guards = bottom << height;
    for (int row = height - 1; row >= 0; row -= 2) topParityRows |= bottom << row;
  }

  Word bitOf(Cell cell) const { return Word{1} << (cell.column * (height + 1) + cell.row); }

  Word stonesOf(const Position& position, Side side) const {
    Word stones = 0;
    for (int column = 0; column < width; ++column) {
      for (int row = 0; row < height; ++row) {
        stones |= bitOf({column, row}) * (position.at({column, row}) == stoneOf(side) ? 1 : 0);
      }
    }
    return stones;
  }

  /// Adding a column's bottom bit carries through its stones, into its first empty cell.
  Word playable(Word occupied) const { return (occupied + bottom) & cells; }

  /// Names a position uniquely, from the view of the side to move: in a column of h stones the sum
  /// lies in [2^h - 1, 2^(h+1) - 2], which tells h, and so the stones.
  static Word key(Word mine, Word occupied) { return mine + occupied; }

  /// The lesser of a key and the key of the position's mirror image.
  Word canonical(Word key) const {
    const Word columnBits = columns[0] << 1 | 1;
    Word mirrored = 0;
    for (int column = 0; column < width; ++column) {
      mirrored = mirrored << (height + 1) | (key >> column * (height + 1) & columnBits);
    }
    return std::min(key, mirrored);
  }

  int width;
  int height;
  int k;
  Word bottom = 0;
  Word guards = 0;
  Word cells = 0;

  /// The top row, and every second row below it.
  Word topParityRows = 0;
  std::array<Word, kMaxBoardSide> columns{};
};

}  // namespace kinrow
