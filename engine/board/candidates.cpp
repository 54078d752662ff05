#include "engine/board/candidates.h"

#include <algorithm>

#include "engine/base/assertion.h"
#include "engine/board/defences.h"

namespace kinrow {
namespace {

/// With fewer sharp moves than this, a quiet one is too often the best.
constexpr int kFewestSharpMoves = 8;

void addRow(MoveList& moves, int row, LineBits cells) {
  while (cells != 0) moves.push(squareOf({popLowestIndex(cells), row}));
}

void addSharpMoves(const PatternBoard& board, MoveList& moves) {
  const auto ofX = board.threatRows(kX, Threat::kDoubleLead);
  const auto ofO = board.threatRows(kO, Threat::kDoubleLead);
  for (int row = 0; row < board.game().height(); ++row) addRow(moves, row, ofX[row] | ofO[row]);
}

/// Within two cells of a stone, or three along a line. On an empty board, the centre.
void addNearbyMoves(const PatternBoard& board, MoveList& moves) {
  const Game& game = board.game();
  if (board.empties() == game.cellCount()) {
    moves.push(squareOf({game.width() / 2, game.height() / 2}));
    return;
  }
  constexpr int kMargin = 3;
  std::array<LineBits, kMaxBoardSide + 2 * kMargin> padded{};
  LineBits* const stones = &padded[kMargin];
  for (int row = 0; row < game.height(); ++row) {
    stones[row] = board.lines().stones(kX, row) | board.lines().stones(kO, row);
  }
  for (int row = 0; row < game.height(); ++row) {
    const LineBits* const at = stones + row;
    const LineBits band = at[-2] | at[-1] | at[0] | at[1] | at[2];
    const LineBits far = at[-3] | at[0] | at[3];
    const LineBits near = band | band << 1 | band >> 1 | band << 2 | band >> 2;
    addRow(moves, row, (near | far | far << 3 | far >> 3) & board.emptyInRow(row));
  }
}

void dropForbidden(PatternBoard& board, MoveList& moves) {
  if (!board.game().isRenju() || board.toMove() != kX) return;
  const auto isForbidden = [&](Square square) { return board.isForbidden(kX, square); };
  const RatedMove* const end = std::remove_if(moves.begin(), moves.end(), isForbidden);
  moves.resize(static_cast<int>(end - moves.begin()));
}

}  // namespace

Breadth listCandidates(PatternBoard& board, Situation situation, Breadth breadth, MoveList& moves) {
  KINROW_ASSERT(situation.kind < Situation::kForced && moves.empty());
  const bool isQuiet = situation.kind == Situation::kQuiet;
  if (isQuiet && breadth == Breadth::kSharp) addSharpMoves(board, moves);
  if (moves.size() < kFewestSharpMoves) {
    moves.clear();
    breadth = Breadth::kAll;
    if (situation.kind == Situation::kInCheck) addDefencesToFour(board, moves);
    if (situation.kind == Situation::kThreatened) addDefencesToThrees(board, moves);
    if (isQuiet) addNearbyMoves(board, moves);
  }
  dropForbidden(board, moves);
  if (isQuiet && moves.empty()) {
    for (int row = 0; row < board.game().height(); ++row) addRow(moves, row, board.emptyInRow(row));
    dropForbidden(board, moves);
  }
  return breadth;
}

}  // namespace kinrow
