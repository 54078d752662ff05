#include "engine/prove/book.h"

#include <gmock/gmock.h>

#include "engine/prove/score.h"
#include "tests/engine/helpers.h"
#include "tests/support/program.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;

Finished makeSmallBook(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(),
                   {"book", "--game", "connect4:6x4", "--stones", "4", "--hash", "4"});
  return runKinrow(arguments);
}

const std::string kFirstBook = sourcePath("tests/fixtures/version1.book");

TEST(Book, ShardsAndAResumedRunGiveTheWholeBook) {
  const ScratchFolder folder;
  makeSmallBook({"--shard", "1/2", "--out", folder.path("a")});
  makeSmallBook({"--shard", "2/2", "--out", folder.path("b")});
  EXPECT_LT(Book::load(folder.path("a")).size(), Book::load(kFirstBook).size());
  makeSmallBook(
      {"--nodes", "0", "--out", folder.path("joined"), folder.path("a"), folder.path("b")});
  EXPECT_EQ(readFile(folder.path("joined")), readFile(kFirstBook));

  EXPECT_THAT(makeSmallBook({"--out", folder.path("a")}).err, HasSubstr("--resume"));
  makeSmallBook({"--resume", "--out", folder.path("a")});
  EXPECT_EQ(readFile(folder.path("a")), readFile(kFirstBook));
}

/// Compares random positions of the book with the solver, and returns how many it has found there.
int confirmEntries(const Book& book, int fewestStones, int tries) {
  Random random(7);
  Engine engine(smallOptions());
  int found = 0;
  for (; tries > 0; --tries) {
    GameState state(book.game());
    const int stones = fewestStones + random.below(book.mostStones() + 1 - fewestStones);
    while (!state.isOver() && state.position().stoneCount() < stones)
      state.play(random.pick(state.legalMoves()));
    const std::optional<int> score = book.find(Book::keyOf(state.position()));
    if (!score) continue;
    const Verdict verdict = engine.search(state, exactValue()).verdict;
    EXPECT_EQ(exactScoreOf(verdict, state.position().emptyCount()), score)
        << toString(state.moves());
    ++found;
  }
  return found;
}

TEST(Book, CoversEveryEarlyPositionWithItsScore) {
  EXPECT_EQ(confirmEntries(Book::load(kFirstBook), 0, 20), 20);
}

TEST(Book, TheEmbeddedScoresHoldWithoutIt) {
  if (kSanitized) GTEST_SKIP() << "the solves are too long under a sanitizer";
  EXPECT_GT(confirmEntries(*Book::embeddedFor(Game::parse("connect4")), 8, 10), 0);
}

TEST(Book, AnswersWithoutASearch) {
  const std::vector<std::string> solve{"solve",    "--game",   "connect4:6x4", "--nodes",
                                       "100",      "--format", "json",         "--book-file",
                                       kFirstBook, "startpos"};
  EXPECT_THAT(runKinrow(solve).out, HasSubstr(R"("verdict":"loss","plies":24)"));
  std::vector<std::string> without = solve;
  without.emplace_back("--no-book");
  EXPECT_THAT(runKinrow(without).out, HasSubstr(R"("verdict":"unknown")"));
}

TEST(Book, ADamagedOrForeignOneIsRefusedByName) {
  const ScratchFolder folder;
  std::string bytes = readFile(kFirstBook);
  bytes[40] ^= 1;
  const Finished damaged = runKinrow({"best", "--book-file", folder.write("my.book", bytes), "a1"});
  EXPECT_THAT(damaged.err, HasSubstr("my.book' is damaged"));
  const Finished foreign =
      runKinrow({"best", "--game", "connect4", "--book-file", kFirstBook, "4"});
  EXPECT_THAT(foreign.err, HasSubstr("version1.book' is for connect4:6x4"));
  EXPECT_EQ(foreign.status, 2);
}

}  // namespace
}  // namespace kinrow::test
