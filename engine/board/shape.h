#pragma once

#include <cstdint>
#include <memory>

#include "engine/base/bits.h"
#include "engine/base/byte_row.h"
#include "engine/board/line_board.h"

namespace kinrow {

/// What a stone on an empty cell would make along one line. The names are those for K = 5; for any
/// K, a "four" is one stone short of a win, a "three" two, and so on.
enum class Shape : uint8_t {
  kDead,  ///< no winning run can ever include the cell
  kFoul,  ///< Renju's Black: an overline, or two fours on this one line
  kCrampedOne,
  kOne,
  kFreeOne,
  kClosedTwo,
  kSplitTwo,
  kOpenTwo,
  kFreeTwo,
  kClosedThree,
  kRoomyThree,  ///< closed, but the stone is also part of an open two
  kSplitThree,  ///< one move makes an open four
  kOpenThree,   ///< several do
  kFour,
  kOpenFour,  ///< no single reply stops it
  kFive,
};

/// x's shape in the low four bits and o's in the high four. Zero for an occupied cell.
using ShapePair = uint8_t;

constexpr Shape shapeIn(ShapePair pair, Side side) {
  return Shape(pair >> 4 * side & 15);
}

/// The shape pairs of a line of `length` cells, worked out from the rules.
ByteRow classifyLine(const Game& game, LineBits x, LineBits o, int length);

/// Remembers classifyLine. A search meets the same few thousand lines again and again, so this
/// does the work of a pattern table for every rule, K and board size, with nothing to build first.
class ShapeCache {
 public:
  explicit ShapeCache(const Game& game) : game_(game), entries_(std::make_unique<Entries>()) {}

  const ByteRow& shapes(LineBits x, LineBits o, int length) {
    const uint64_t key = x | uint64_t{o} << kMaxBoardSide | uint64_t(length) << 2 * kMaxBoardSide;
    const uint64_t index = (key ^ key >> 29) * kGoldenMultiplier >> (64 - kIndexBits);
    if (entries_->keys[index] != key) [[unlikely]] {
      entries_->keys[index] = key;
      entries_->rows[index] = classifyLine(game_, x, o, length);
    }
    return entries_->rows[index];
  }

 private:
  static constexpr int kIndexBits = 14;

  struct Entries {
    std::array<uint64_t, 1 << kIndexBits> keys;
    std::array<ByteRow, 1 << kIndexBits> rows;
  };

  Game game_;
  std::unique_ptr<Entries> entries_;
};

}  // namespace kinrow
