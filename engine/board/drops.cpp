#include "engine/board/drops.h"

namespace kinrow {
namespace {

template <class Visit>
void forEachDrop(const PatternBoard& board, Visit visit) {
  for (int column = 0; column < board.game().width(); ++column) {
    const int row = board.columnHeight(column);
    if (row < board.game().height()) visit(squareOf({column, row}));
  }
}

}  // namespace

void listDrops(const PatternBoard& board, MoveList& moves) {
  forEachDrop(board, [&](Square square) { moves.push(square); });
}

Situation assessDrops(const PatternBoard& board) {
  if (!board.hasAtLeast(kX, Threat::kFive) && !board.hasAtLeast(kO, Threat::kFive)) return {};
  const Side me = board.toMove();
  Situation situation;
  forEachDrop(board, [&](Square square) {
    if (situation.kind == Situation::kWon) return;
    if (board.threat(me, square) == Threat::kFive) {
      situation = {Situation::kWon, square, 1};
    } else if (board.threat(opponent(me), square) == Threat::kFive) {
      situation = situation.kind == Situation::kQuiet ? Situation{Situation::kForced, square}
                                                      : Situation{Situation::kLost, square, 2};
    }
  });
  return situation;
}

}  // namespace kinrow
