#include <gtest/gtest.h>

#include "engine/search/correction.h"
#include "engine/search/history.h"

namespace kinrow::test {
namespace {

PatternBoard boardAfter(std::initializer_list<Cell> moves) {
  const Game game = Game::parse("freestyle");
  PatternBoard board(game);
  board.reset(Position(game));
  for (const Cell move : moves) board.play(squareOf(move));
  return board;
}

TEST(Correction, FollowsWhatSearchesShowAfterLikeMoves) {
  const Correction::Keys keys = Correction::keysOf(boardAfter({{0, 0}, {7, 7}, {8, 8}}));
  Correction correction;
  // A lower bound below the value says nothing.
  correction.learn(keys, 0, -100, true);
  EXPECT_EQ(correction.pointsFor(keys), 0);

  correction.learn(keys, 0, 100, true);
  EXPECT_GT(correction.pointsFor(Correction::keysOf(boardAfter({{14, 0}, {7, 7}, {8, 8}}))), 0);
  EXPECT_EQ(correction.pointsFor(Correction::keysOf(boardAfter({{0, 0}, {3, 9}, {4, 4}}))), 0);

  for (int times = 0; times < 10'000; ++times) correction.learn(keys, 0, -30'000, false);
  EXPECT_LT(correction.pointsFor(keys), -100);
}

TEST(History, FavoursAMoveMostAmongTheSameNeighbours) {
  const Square move = squareOf({7, 7});
  History history;
  history.reward(boardAfter({{6, 6}, {0, 0}}), move, kNoSquare, 4 * kPly);
  const int alike = history.bonusOf(boardAfter({{6, 6}, {14, 1}}), move, 0);
  const int unlike = history.bonusOf(boardAfter({{1, 14}, {14, 1}}), move, 0);
  EXPECT_GT(unlike, 0);
  EXPECT_GT(alike, unlike);
}

}  // namespace
}  // namespace kinrow::test
