#include "engine/board/situation.h"

namespace kinrow {
namespace {

Situation assessCheck(PatternBoard& board, Side me, Side them) {
  if (board.game().closedRunFails()) return {Situation::kInCheck};
  const Square block = board.winningSquare(them);
  if (board.isForbidden(me, block)) return {Situation::kLost, kNoSquare, 2};
  if (board.count(them, Threat::kFive) > 1) return {Situation::kLost, block, 2};
  return {Situation::kForced, block};
}

/// A double threat wins if the opponent has no four to gain time with. But Renju's Black may find
/// the follow-up forbidden, and in Caro one stone can spoil two lines.
Square doubleThreatSquare(const PatternBoard& board, Side me, Side them) {
  if (!board.hasAtLeast(me, Threat::kDoubleThree) || board.hasAtLeast(them, Threat::kFour) ||
      (board.game().isRenju() && me == kX) || board.game().closedRunFails()) {
    return kNoSquare;
  }
  if (board.hasAtLeast(me, Threat::kFourAndThree))
    return board.findThreat(me, Threat::kFourAndThree);
  Square found = kNoSquare;
  if (board.count(me, Threat::kDoubleThree) == 0) return found;
  board.forEachThreat(me, Threat::kDoubleThree, [&](Square square) {
    if (board.threat(me, square) == Threat::kDoubleThree) found = square;
  });
  return found;
}

}  // namespace

Situation assessThreats(PatternBoard& board) {
  const Side me = board.toMove();
  const Side them = opponent(me);
  if (board.hasAtLeast(me, Threat::kFive)) return {Situation::kWon, board.winningSquare(me), 1};
  if (board.hasAtLeast(them, Threat::kFive)) return assessCheck(board, me, them);
  if (const Square square = openFourSquare(board, me); square != kNoSquare) {
    return {Situation::kWon, square, 3};
  }
  if (const Square square = doubleThreatSquare(board, me, them); square != kNoSquare) {
    return {Situation::kWon, square, 5};
  }
  if (!board.hasAtLeast(them, Threat::kOpenFour)) return {};
  const bool isReal = !board.game().isRenju() || openFourSquare(board, them) != kNoSquare;
  return {isReal ? Situation::kThreatened : Situation::kQuiet};
}

}  // namespace kinrow
