#include "engine/board/star_board.h"

namespace kinrow {

StarBoard::StarBoard(const Game& game)
    : overlineWins_{game.overlineWins(kX), game.overlineWins(kO)},
      closedRunFails_(game.closedRunFails()) {
  for (int index = 0; index < game.cellCount(); ++index) {
    const Cell centre = game.cellAt(index);
    for (int direction = 0; direction < 4; ++direction) {
      const Cell step = kDirections[direction];
      for (int steps = -kStarCentre; steps <= kStarCentre; ++steps) {
        if (!game.contains(centre + Cell{steps * step.column, steps * step.row})) continue;
        onBoard_[squareOf(centre)] |= Star{1} << (16 * direction + kStarCentre + steps);
      }
    }
  }
}

bool StarBoard::seemsFoul(const Surroundings& around) const {
  const Star fives = ~windowsWithAnyOf(~around.own);
  if ((fives & around.own >> kK & onEveryLine(0b111111)) != 0) return true;
  const int straightFours = std::popcount(openPairs(around, around.fours));
  if (std::popcount(around.fours) - straightFours > 1) return true;
  const Star threes = openPairs(around, around.threes);
  return threes != 0 && threes >> (lowestIndex(threes) | 15) != 0;
}

/// A four that is closed at one end is also stopped at the other.
Star StarBoard::defencesInCaro(const Surroundings& around) {
  Star cells = around.empty;
  for (Star fours = around.fours; fours != 0; fours &= fours - 1) {
    const Star window = lowestBit(fours);
    const Star ends = window >> 1 | window << kK;
    cells &= cellsOfWindows(window) | ((ends & around.enemy) != 0 ? ends : 0);
  }
  return cells;
}

}  // namespace kinrow
