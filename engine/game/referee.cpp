#include "engine/game/referee.h"

#include <algorithm>

#include "engine/base/error.h"

namespace kinrow::referee {
namespace {

/// An unbroken run of one side's stones, and the cells just beyond its ends.
struct Run {
  int length;
  Cell before;
  Cell after;
};

/// The run through `cell`, which counts as a stone of `side` whatever it holds.
Run runThrough(const Position& position, Cell cell, Cell step, Side side) {
  Run run{1, cell - step, cell + step};
  for (; position.holds(run.before, side); ++run.length) run.before = run.before - step;
  for (; position.holds(run.after, side); ++run.length) run.after = run.after + step;
  return run;
}

bool isWinning(const Position& position, const Run& run, Side side) {
  const Game& game = position.game();
  if (run.length != game.k()) return run.length > game.k() && game.overlineWins(side);
  return !(game.closedRunFails() && position.holds(run.before, opponent(side)) &&
           position.holds(run.after, opponent(side)));
}

bool makesOverline(const Position& position, Cell cell) {
  return std::ranges::any_of(
      kDirections, [&](Cell step) { return runThrough(position, cell, step, kX).length > 5; });
}

Position withBlackStone(Position position, Cell cell) {
  position.put(cell, Stone::kX);
  return position;
}

/// How many ends of Black's run through `stone` would make exactly five.
int countFiveEnds(const Position& position, Cell stone, Cell step) {
  const Run run = runThrough(position, stone, step, kX);
  int count = 0;
  for (const Cell end : {run.before, run.after}) {
    if (position.isEmpty(end) && runThrough(position, end, step, kX).length == 5) ++count;
  }
  return count;
}

bool isStraightFour(const Position& position, Cell stone, Cell step) {
  return runThrough(position, stone, step, kX).length == 4 &&
         countFiveEnds(position, stone, step) == 2;
}

/// One line can hold two fours, as in x.xxx.x.
int countFours(const Position& position, Cell stone, Cell step) {
  return isStraightFour(position, stone, step) ? 1 : countFiveEnds(position, stone, step);
}

/// RIF 9.3: a three counts only if Black may really turn it into a straight four.
bool isTrueThree(const Position& position, Cell stone, Cell step) {
  const Run run = runThrough(position, stone, step, kX);
  return std::ranges::any_of(std::array{run.before, run.after}, [&](Cell end) {
    return position.isEmpty(end) && isStraightFour(withBlackStone(position, end), stone, step) &&
           !winsAt(position, end, kX) && !isForbidden(position, end);
  });
}

bool mayPlay(const Position& position, Cell cell) {
  return position.toMove() == kO || !isForbidden(position, cell);
}

Result drawnOrOngoing(const Position& position) {
  return position.isExhausted() ? Result::kDraw : Result::kOngoing;
}

}  // namespace

bool winsAt(const Position& position, Cell cell, Side side) {
  return std::ranges::any_of(kDirections, [&](Cell step) {
    return isWinning(position, runThrough(position, cell, step, side), side);
  });
}

bool isForbidden(const Position& position, Cell cell) {
  if (!position.game().isRenju() || !position.isEmpty(cell)) return false;
  if (winsAt(position, cell, kX)) return false;
  if (makesOverline(position, cell)) return true;

  const Position after = withBlackStone(position, cell);
  int fours = 0;
  int threes = 0;
  for (const Cell step : kDirections) {
    const int foursHere = countFours(after, cell, step);
    fours += foursHere;
    if (foursHere == 0 && isTrueThree(after, cell, step)) ++threes;
  }
  return fours >= 2 || threes >= 2;
}

std::vector<Cell> legalMoves(const Position& position) {
  std::vector<Cell> moves = position.openCells();
  std::erase_if(moves, [&](Cell cell) { return !mayPlay(position, cell); });
  return moves;
}

Result judge(const Position& position) {
  const Game& game = position.game();
  std::array<bool, 2> hasLine{};
  bool blackOverline = false;
  for (int index = 0; index < game.cellCount(); ++index) {
    const Cell cell = game.cellAt(index);
    for (const Side side : {kX, kO}) {
      if (position.holds(cell, side) && winsAt(position, cell, side)) hasLine[side] = true;
    }
    if (game.isRenju() && position.holds(cell, kX) && makesOverline(position, cell)) {
      blackOverline = true;
    }
  }
  if (hasLine[kX] && hasLine[kO]) throw Error("both sides have a line");
  if (hasLine[kX]) return Result::kXWins;
  if (hasLine[kO] || blackOverline) return Result::kOWins;
  return drawnOrOngoing(position);
}

Result play(Position& position, Cell cell) {
  const Side mover = position.toMove();
  const bool allowed = mayPlay(position, cell);
  position.place(cell);
  if (cell != kPass && winsAt(position, cell, mover)) return winFor(mover);
  return allowed ? drawnOrOngoing(position) : Result::kOWins;
}

}  // namespace kinrow::referee
