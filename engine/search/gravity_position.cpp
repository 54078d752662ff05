#include "engine/search/gravity_position.h"

#include "engine/eval/evaluator.h"

namespace kinrow {
namespace {

/// By Shape, for each line through an empty cell. A winning cell is valued as a whole instead.
constexpr std::array<int, 16> kDropShapeWorth{0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 3, 4, 7, 12, 0};

constexpr int kWorthOfThreat = 50;
constexpr int kWorthOfParity = 130;
constexpr int kWorthOfStack = 300;
constexpr int kWorthOfTurn = 10;

}  // namespace

void GravityPosition::reset(const Position& position) {
  board_.reset(position);
  for (int column = 0; column < position.game().width(); ++column) {
    heights_[column] = position.columnHeight(column);
  }
}

Situation GravityPosition::assess() const {
  const Side me = board_.toMove();
  Situation situation;
  if (!board_.hasAtLeast(kX, Threat::kFive) && !board_.hasAtLeast(kO, Threat::kFive)) return {};
  for (int column = 0; column < board_.game().width(); ++column) {
    if (heights_[column] == board_.game().height()) continue;
    const Square square = squareOf({column, heights_[column]});
    if (board_.threat(me, square) == Threat::kFive) return {Situation::kWon, square, 1};
    if (board_.threat(opponent(me), square) != Threat::kFive) continue;
    situation = situation.kind == Situation::kQuiet ? Situation{Situation::kForced, square}
                                                    : Situation{Situation::kLost, square, 2};
  }
  return situation;
}

int GravityPosition::evaluate() const {
  const Side me = board_.toMove();
  int points = kWorthOfTurn;
  for (int column = 0; column < board_.game().width(); ++column) {
    points += worthOfColumn(column, me) - worthOfColumn(column, opponent(me));
  }
  return std::clamp(points, -kLargestEvaluation, kLargestEvaluation);
}

/// A column counts only as far up as the opponent's first threat in it.
int GravityPosition::worthOfColumn(int column, Side side) const {
  const int height = board_.game().height();
  const bool movesLast = (board_.empties() % 2 != 0) == (side == board_.toMove());
  int worth = 0;
  bool threatBelow = false;
  bool hasParity = false;
  for (int row = heights_[column]; row < height; ++row) {
    const Square square = squareOf({column, row});
    const bool isThreat = board_.threat(side, square) == Threat::kFive;
    // If the rest of the board fills first, the side that moves last gets the top cell.
    const bool fallsToSide = ((height - row) % 2 != 0) == movesLast;
    worth += worthOfShapes(square, side) * (fallsToSide ? 2 : 1);
    if (isThreat) worth += kWorthOfThreat + (threatBelow ? kWorthOfStack : 0);
    hasParity = hasParity || (isThreat && fallsToSide);
    threatBelow = isThreat;
    if (board_.threat(opponent(side), square) == Threat::kFive) break;
  }
  return worth + (hasParity ? kWorthOfParity : 0);
}

int GravityPosition::worthOfShapes(Square square, Side side) const {
  // A column's own line is left out: it is blocked by the next stone.
  const auto along = [&](int direction) {
    return kDropShapeWorth[static_cast<int>(board_.shape(side, square, direction))];
  };
  return along(0) + along(2) + along(3);
}

Breadth GravityPosition::generate(Situation /*situation*/, Breadth /*breadth*/,
                                  RecentMoves /*recent*/, MoveList& moves) const {
  const Game& game = board_.game();
  const Side me = board_.toMove();
  for (int column = 0; column < game.width(); ++column) {
    if (heights_[column] == game.height()) continue;
    const Square square = squareOf({column, heights_[column]});
    int prior = 3 * worthOfShapes(square, me) + 2 * worthOfShapes(square, opponent(me)) +
                4 * std::min(column, game.width() - 1 - column);
    if (heights_[column] + 1 < game.height()) {
      const Square above = square + kSquaresPerRow;
      if (board_.threat(me, above) == Threat::kFive) prior -= kPriorUnit;
      if (board_.threat(opponent(me), above) == Threat::kFive) prior -= 16 * kPriorUnit;
    }
    moves.push(rated(square, prior));
  }
  return Breadth::kAll;
}

}  // namespace kinrow
