#include <map>

#include <gmock/gmock.h>

#include "engine/base/random.h"
#include "engine/search/move_picker.h"
#include "engine/search/shortlist.h"

namespace kinrow::test {
namespace {

using ::testing::ElementsAre;

MoveList listOf(std::initializer_list<RatedMove> all) {
  MoveList moves;
  for (const RatedMove move : all) moves.push(move);
  return moves;
}

TEST(Shortlist, KeepsTheLikeliestMovesAndTheirGaps) {
  Random random(5);
  for (int round = 0; round < 300; ++round) {
    const int spread = 1 + random.below(round % 2 == 0 ? 3 : 900);
    MoveList all;
    for (Square square = 1 + random.below(90); square > 0; --square) {
      all.push(rated(square, random.below(spread) - 400));
    }
    const Shortlist shortlist(7, all, Breadth::kAll);
    MoveList kept;
    shortlist.copyTo(kept);
    ASSERT_FALSE(kept.empty());
    EXPECT_EQ(shortlist.isWhole(), kept.size() == all.size());
    EXPECT_EQ(shortlist.isWhole(), all.size() <= 26);

    std::map<Square, int> gaps;
    for (const RatedMove move : kept) gaps[squareIn(move)] = -ratingIn(move);
    std::ranges::sort(all, std::greater());
    for (const RatedMove move : std::span(all).first(kept.size())) {
      ASSERT_TRUE(gaps.contains(squareIn(move)));
      EXPECT_NEAR(gaps[squareIn(move)], std::min(ratingIn(all[0]) - ratingIn(move), 504), 4);
    }
  }
}

TEST(Shortlist, ServesOnlyItsPositionAndNoGreaterBreadth) {
  const MoveList moves = listOf({rated(3, 10), rated(4, 20)});
  const Shortlist sharp(7, moves, Breadth::kSharp);
  EXPECT_TRUE(sharp.serves(7, Breadth::kSharp));
  EXPECT_FALSE(sharp.serves(7, Breadth::kAll));
  EXPECT_FALSE(sharp.serves(7 + (uint64_t{1} << 63), Breadth::kSharp));
  EXPECT_FALSE(sharp.isWhole());
  EXPECT_TRUE(Shortlist(7, moves, Breadth::kAll).serves(7, Breadth::kSharp));
  // The empty board's key is zero, like that of an unused list.
  EXPECT_FALSE(Shortlist().serves(0, Breadth::kSharp));
}

TEST(MovePicker, BringsTheOpponentsRefutationForward) {
  MoveList moves = listOf({rated(1, 0), rated(2, -1), rated(3, -2), rated(4, -3)});
  Variation line;
  RatedMovePicker picker(moves, kNoSquare, line);
  Node node{-kInfinite, kInfinite, 4 * kPly, true, false, {}};
  std::vector<Square> order;
  while (const std::optional<PickedMove> picked = picker.next(node)) {
    order.push_back(picked->move);
    EXPECT_GE(picked->gap, 0);
    node.refutation = 4;
  }
  EXPECT_THAT(order, ElementsAre(1, 4, 2, 3));
}

}  // namespace
}  // namespace kinrow::test
