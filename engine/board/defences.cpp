#include "engine/board/defences.h"

#include <algorithm>

namespace kinrow {
namespace {

using Stoppers = FixedVector<Square, 8 * kMaxK + 1>;

/// The first cell past the attacker's unbroken stones, if that is empty; or kNoSquare.
Square gapBeyond(const PatternBoard& board, Side attacker, Square from, Cell step) {
  for (Cell cell = cellOf(from) + step; board.game().contains(cell); cell = cell + step) {
    if (board.isEmpty(squareOf(cell))) return squareOf(cell);
    if ((board.lines().stones(attacker, cell.row) >> cell.column & 1) == 0) break;
  }
  return kNoSquare;
}

/// The cells where a stone may spoil the fours that the attacker would make on `square`: that
/// cell, and the ones that would then complete them. In Caro, any cell near enough to close them.
Stoppers stoppersOf(const PatternBoard& board, Side attacker, Square square) {
  Stoppers stoppers;
  stoppers.push(square);
  for (int direction = 0; direction < 4; ++direction) {
    if (board.shape(attacker, square, direction) < Shape::kFour) continue;
    if (board.game().closedRunFails()) {
      board.forEachEmptyAlong(square, direction, board.game().k(),
                              [&](Square other) { stoppers.push(other); });
      continue;
    }
    for (const int sign : {-1, 1}) {
      const Square gap = gapBeyond(board, attacker, square, sign * kDirections[direction]);
      if (gap != kNoSquare && board.shape(attacker, gap, direction) >= Shape::kFour) {
        stoppers.push(gap);
      }
    }
  }
  return stoppers;
}

}  // namespace

void addDefencesToThrees(PatternBoard& board, MoveList& moves) {
  const Side me = board.toMove();
  const Side them = opponent(me);
  Stoppers common;
  bool first = true;
  board.forEachThreat(them, Threat::kOpenFour, [&](Square square) {
    if (board.isForbidden(them, square)) return;
    const Stoppers stoppers = stoppersOf(board, them, square);
    int kept = 0;
    for (const Square stopper : first ? stoppers : common) {
      if (std::ranges::count(stoppers, stopper) > 0) common[kept++] = stopper;
    }
    common.resize(kept);
    first = false;
  });
  for (const Square square : common) {
    if (board.threat(me, square) < Threat::kFour) moves.push(square);
  }
  if (board.hasAtLeast(me, Threat::kFour)) {
    board.forEachThreat(me, Threat::kFour, [&](Square square) { moves.push(square); });
  }
}

void addDefencesToFour(const PatternBoard& board, MoveList& moves) {
  const Side them = opponent(board.toMove());
  for (const Square square : stoppersOf(board, them, board.winningSquare(them))) moves.push(square);
}

}  // namespace kinrow
