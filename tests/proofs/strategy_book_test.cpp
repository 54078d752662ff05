#include <gmock/gmock.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/game/notation.h"
#include "engine/game/symmetry.h"
#include "engine/prove/book.h"
#include "tests/proofs/proof_support.h"
#include "tests/support/program.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;

constexpr const char* kSmallGame = "mnk:7x7:4";

std::string smallBook(size_t mostBytes) {
  Engine engine(smallOptions());
  return StrategyBook::fromCertificate(certify(engine, stateOf(kSmallGame)), "proof", mostBytes);
}

Position imageOf(const Position& position, int symmetry) {
  const Game& game = position.game();
  Position image(game);
  for (int index = 0; index < game.cellCount(); ++index) {
    image.put(transform(game, symmetry, game.cellAt(index)), position.at(game.cellAt(index)));
  }
  image.setToMove(position.toMove());
  return image;
}

/// Follows the book against random replies that keep it in the book, and has the solver confirm
/// every position on the way. Returns how many there were.
int confirmRandomLine(const StrategyBook& book, Engine& solver, Random& random) {
  int confirmed = 0;
  for (Position position(book.game());; ++confirmed) {
    position = imageOf(position, random.below(symmetryCount(book.game())));
    const StrategyBook::Win win = book.find(position).value();
    const Verdict verdict = solver.search(GameState(position), weakSolve()).verdict;
    EXPECT_TRUE(position.toMove() == kX ? verdict.isWin() : verdict.isLoss()) << toFen(position);
    std::vector<Cell> moves =
        position.toMove() == kX ? std::vector{*win.move} : position.openCells();
    std::erase_if(moves, [&](Cell move) {
      Position after = position;
      after.place(move);
      return !book.find(after) || GameState(after).isOver();
    });
    if (moves.empty()) return confirmed;
    position.place(random.pick(moves));
  }
}

TEST(StrategyBook, HoldsOnlyWinsInEveryReflection) {
  Random random(3);
  Engine solver(smallOptions());
  for (const std::string& bytes :
       {smallBook(1 << 20), readFile(sourcePath("tests/fixtures/version1-strategy.book"))}) {
    const StrategyBook book(bytes, "book");
    int confirmed = 0;
    for (int line = 0; line < 20; ++line) confirmed += confirmRandomLine(book, solver, random);
    EXPECT_GT(confirmed, 60);
  }
}

TEST(StrategyBook, KnowsNothingOfOtherPositions) {
  const StrategyBook book(smallBook(1 << 20), "book");
  EXPECT_FALSE(book.find(stateOf(kSmallGame, "a1").position()));
  EXPECT_FALSE(book.find(stateOf(kSmallGame, "7/7/7/7/7/7/7 o").position()));
  EXPECT_FALSE(book.find(stateOf(kSmallGame, "7/7/7/3o3/7/7/7 o").position()));
}

TEST(StrategyBook, KeepsToItsSize) {
  EXPECT_GT(smallBook(1 << 20).size(), 300U);
  EXPECT_THAT(smallBook(300).size(), testing::AllOf(testing::Gt(100U), testing::Le(300U)));
}

TEST(StrategyBook, IsMadeAndUsedByTheCommands) {
  const ScratchFolder folder;
  const std::string proof = folder.path("proof");
  const std::string book = folder.path("book");
  ASSERT_EQ(runKinrow({"solve", "--game", kSmallGame, "--certificate", proof, "startpos"}).status,
            0);
  ASSERT_EQ(runKinrow({"book", "--certificate", proof, "--out", book}).status, 0);
  const std::vector<std::string> best{"best", "--game", kSmallGame, "--nodes", "1", "startpos"};
  std::vector<std::string> withBook = best;
  withBook.insert(withBook.end(), {"--book-file", book});
  EXPECT_THAT(runKinrow(withBook).out, HasSubstr("(proved)"));
  EXPECT_THAT(runKinrow(best).out, testing::Not(HasSubstr("(proved)")));

  const std::string draw = sourcePath("tests/fixtures/draw-version1.proof");
  const Finished refused = runKinrow({"book", "--certificate", draw, "--out", folder.path("none")});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("not of a win from the empty board"));
}

}  // namespace
}  // namespace kinrow::test
