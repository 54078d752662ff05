#include "engine/board/renju.h"

#include "engine/base/assertion.h"
#include "engine/base/bits.h"

namespace kinrow {
namespace {

/// One line as Black sees it, with the stone under test already placed.
struct BlackLine {
  LineBits black;
  LineBits empty;
  LineBits stone;

  LineBits run() const { return runAround(black, stone); }
  int runLength() const { return std::popcount(run()); }
  LineBits openEnds() const { return (run() << 1 | run() >> 1) & empty; }
  BlackLine with(LineBits bit) const { return {black | bit, empty & ~bit, stone}; }

  /// The open ends at which another stone gives a line that passes the test.
  template <class Test>
  LineBits endsWhere(Test test) const {
    LineBits found = 0;
    for (LineBits ends = openEnds(); ends != 0; ends &= ends - 1) {
      if (test(with(lowestBit(ends)))) found |= lowestBit(ends);
    }
    return found;
  }

  LineBits fiveEnds() const {
    return endsWhere([](const BlackLine& line) { return line.runLength() == 5; });
  }
  bool isStraightFour() const { return runLength() == 4 && hasSeveralBits(fiveEnds()); }
  int fourCount() const { return isStraightFour() ? 1 : std::popcount(fiveEnds()); }
  LineBits straightFourEnds() const {
    return endsWhere([](const BlackLine& line) { return line.isStraightFour(); });
  }
};

BlackLine lineThrough(const LineBoard& board, Cell cell, int direction) {
  const int line = LineBoard::lineOf(cell, direction);
  const LineBits stone = LineBits{1} << LineBoard::bitOf(cell, direction);
  const LineBits black = board.stones(kX, line) | stone;
  return {black, board.extent(cell, direction) & ~black & ~board.stones(kO, line), stone};
}

/// A three is false if every move that would make it a straight four is itself forbidden.
bool isTrueThree(LineBoard& board, Cell cell, int direction, LineBits extensions) {
  while (extensions != 0) {
    const int steps = popLowestIndex(extensions) - LineBoard::bitOf(cell, direction);
    const Cell extension = cell + steps * kDirections[direction];
    if (!board.winsAt(extension, kX) && !isForbiddenInRenju(board, extension)) return true;
  }
  return false;
}

}  // namespace

bool isForbiddenInRenju(LineBoard& board, Cell cell) {
  KINROW_ASSERT(!board.holds(cell, kX) && !board.holds(cell, kO));
  int fours = 0;
  int apparentThrees = 0;
  bool overline = false;
  std::array<LineBits, 4> extensions{};
  for (int direction = 0; direction < 4; ++direction) {
    const BlackLine line = lineThrough(board, cell, direction);
    if (std::popcount(line.black) < 3) continue;
    if (line.runLength() == 5) return false;
    overline = overline || line.runLength() > 5;
    const int foursHere = line.fourCount();
    fours += foursHere;
    if (foursHere == 0) extensions[direction] = line.straightFourEnds();
    if (extensions[direction] != 0) ++apparentThrees;
  }
  if (overline || fours >= 2) return true;
  if (apparentThrees < 2) return false;

  board.toggle(cell, kX);
  int threes = 0;
  for (int direction = 0; direction < 4 && threes < 2; ++direction) {
    if (isTrueThree(board, cell, direction, extensions[direction])) ++threes;
  }
  board.toggle(cell, kX);
  return threes >= 2;
}

}  // namespace kinrow
