#include "engine/board/shape.h"

#include <algorithm>

namespace kinrow {
namespace {

/// One line from one side's view, as windows: stretches of K cells that could still become a
/// winning run. A set of windows has one bit for each, at its first cell.
class LineWindows {
 public:
  LineWindows(const Game& game, Side side, LineBits own, LineBits enemy, int length)
      : game_(game),
        k_(game.k()),
        canFoul_(game.isRenju() && side == kX),
        own_(own),
        enemy_(enemy) {
    const LineBits extent = (LineBits{1} << length) - 1;
    empty_ = extent & ~own & ~enemy;
    LineBits live = runStarts(extent & ~enemy, k_);
    if (!game.overlineWins(side)) live &= ~(own << 1) & ~(own >> k_);
    if (game.closedRunFails()) live &= ~closedBy(enemy);
    for (; live != 0; live &= live - 1) {
      const int gaps = std::popcount(cellsOf(lowestBit(live)) & empty_);
      if (gaps > 0) shortBy_[std::min(gaps - 1, kFarOff)] |= lowestBit(live);
    }
  }

  Shape shapeAt(LineBits cell) const {
    if (canFoul_ && std::popcount(runAround(own_ | cell, cell)) > k_) return Shape::kFoul;
    const LineBits through = windowsThrough(cell);
    const auto count = [&](int gaps) { return std::popcount(shortBy_[gaps] & through); };
    if (count(0) > 0) return Shape::kFive;
    if (count(1) > 0) return fourShape(shortBy_[1] & through, cell, cell);
    if (count(2) > 0) return threeShape(shortBy_[2] & through, cell, count(3) >= 2);
    if (count(3) > 0) return Shape(static_cast<int>(Shape::kClosedTwo) + std::min(count(3) - 1, 3));
    if (count(4) > 2) return count(4) > 4 ? Shape::kFreeOne : Shape::kOne;
    return count(4) + count(kFarOff) > 0 ? Shape::kCrampedOne : Shape::kDead;
  }

 private:
  static constexpr int kFarOff = 5;

  LineBits cellsOf(LineBits window) const { return (window << k_) - window; }
  LineBits windowsThrough(LineBits cell) const {
    return (cell << 1) - std::max(cell >> (k_ - 1), LineBits{1});
  }
  LineBits closedBy(LineBits enemy) const { return (enemy << 1) & (enemy >> k_); }

  LineBits gapsIn(LineBits windows, LineBits placed) const {
    LineBits cells = 0;
    for (; windows != 0; windows &= windows - 1) cells |= cellsOf(lowestBit(windows));
    return cells & empty_ & ~placed;
  }

  /// In Caro, one stone can fill the gap of one window and close another.
  bool oneReplyStopsAll(LineBits windows, LineBits placed) const {
    for (LineBits replies = empty_ & ~placed; replies != 0; replies &= replies - 1) {
      const LineBits reply = lowestBit(replies);
      if ((windows & ~windowsThrough(reply) & ~closedBy(enemy_ | reply)) == 0) return true;
    }
    return false;
  }

  /// The windows are each one stone short once `placed`, which includes `cell`, is there.
  Shape fourShape(LineBits windows, LineBits cell, LineBits placed) const {
    if (!hasSeveralBits(gapsIn(windows, placed))) return Shape::kFour;
    if (game_.closedRunFails() && oneReplyStopsAll(windows, placed)) return Shape::kFour;
    const bool isStraight = std::popcount(runAround(own_ | placed, cell)) == k_ - 1;
    return canFoul_ && !isStraight ? Shape::kFoul : Shape::kOpenFour;
  }

  Shape threeShape(LineBits windows, LineBits cell, bool roomy) const {
    int ways = 0;
    for (LineBits gaps = gapsIn(windows, cell); gaps != 0; gaps &= gaps - 1) {
      const LineBits next = lowestBit(gaps);
      const LineBits fours = windows & windowsThrough(next);
      if (hasSeveralBits(fours) && fourShape(fours, cell, cell | next) == Shape::kOpenFour) ++ways;
    }
    if (ways == 0) return roomy ? Shape::kRoomyThree : Shape::kClosedThree;
    return ways == 1 ? Shape::kSplitThree : Shape::kOpenThree;
  }

  const Game& game_;
  int k_;
  bool canFoul_;
  LineBits own_;
  LineBits enemy_;
  LineBits empty_;

  /// The windows by how many stones they would still lack after one more.
  std::array<LineBits, kFarOff + 1> shortBy_{};
};

}  // namespace

ByteRow classifyLine(const Game& game, LineBits x, LineBits o, int length) {
  const LineWindows forX(game, kX, x, o, length);
  const LineWindows forO(game, kO, o, x, length);
  ByteRow row{};
  for (LineBits empty = ((LineBits{1} << length) - 1) & ~x & ~o; empty != 0; empty &= empty - 1) {
    const LineBits cell = lowestBit(empty);
    row[std::countr_zero(cell) % row.size()] =
        static_cast<int>(forX.shapeAt(cell)) | static_cast<int>(forO.shapeAt(cell)) << 4;
  }
  return row;
}

}  // namespace kinrow
