#include <gmock/gmock.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/database/explorer.h"
#include "engine/database/importer.h"
#include "engine/game/symmetry.h"
#include "engine/records/replay.h"
#include "engine/study/deepening.h"
#include "engine/study/searcher.h"
#include "tests/support/files.h"

namespace kinrow::database {
namespace {

class DatabaseTest : public testing::Test {
 protected:
  static Limits solving() {
    Limits limits;
    limits.goal = Goal::kDistance;
    return limits;
  }

  static GameState randomState(const Game& game, int plies, Random& random) {
    GameState state(game);
    while (plies-- > 0 && !state.isOver()) state.play(random.pick(state.legalMoves()));
    return state;
  }

  static GameState imageOf(const GameState& state, int symmetry) {
    GameState image(state.game());
    for (const Cell move : state.moves()) image.play(transform(state.game(), symmetry, move));
    return image;
  }

  test::ScratchFolder folder_;
  Database database_{folder_.path("study.kdb"), Database::Mode::kCreate};
  Engine engine_;
};

TEST_F(DatabaseTest, CountsGamesAsAPlainCountDoes) {
  Random random(1);
  const Game game = Game::parse("mnk:4x4:3");
  std::vector<GameState> games;
  for (int batch = 0; batch < 3; ++batch) {
    Importer importer(database_);
    for (int count = 0; count < 100; ++count) {
      games.push_back(randomState(game, game.cellCount(), random));
      records::GameRecord record = records::recordOf(games.back());
      record.players[kX] = std::to_string(games.size());
      importer.add(record);
      record.moves = imageOf(games.back(), random.below(kMaxSymmetries)).moves();
      importer.add(record);
    }
    EXPECT_EQ(importer.finish().games, 100);
    EXPECT_EQ(importer.finish().repeats, 100);
  }
  const auto keyAfter = [&](GameState state, size_t plies) {
    while (state.moves().size() > plies) state.undo();
    return CanonicalForm(state.position()).key();
  };
  for (int trial = 0; trial < 30; ++trial) {
    const size_t plies = random.below(4);
    GameState state = randomState(game, static_cast<int>(plies), random);
    const std::string key = keyAfter(state, plies);
    std::map<std::string, Tally> expected;
    int64_t total = 0;
    for (const GameState& played : games) {
      if (keyAfter(played, plies) != key) continue;
      expected[keyAfter(played, plies + 1)].count(played.result());
      ++total;
    }
    const Exploration found = explore(database_, state);
    EXPECT_EQ(found.tally.games, total);
    std::map<std::string, Tally> listed;
    for (const ExploredMove& move : found.moves) {
      state.play(move.line.move());
      if (move.tally.games > 0) listed[keyAfter(state, plies + 1)] += move.tally;
      state.undo();
    }
    ASSERT_EQ(listed.size(), expected.size());
    for (const auto& [next, tally] : expected) EXPECT_EQ(listed[next].wins, tally.wins);
  }
}

TEST_F(DatabaseTest, AnswersAProvedPositionInAnyReflectionWithoutASearch) {
  Random random(2);
  const auto refuse = [](const GameState&, const Limits&) -> Report { throw Error("it searched"); };
  for (const char* spec : {"tictactoe", "mnk:4x3:3", "connect4:5x4"}) {
    for (int trial = 0; trial < 15; ++trial) {
      const GameState state = randomState(Game::parse(spec), 4, random);
      const Report first = study::Searcher(engine_, &database_).search(state, solving());
      GameState image = imageOf(state, random.below(symmetryCount(state.game())));
      const Report again = study::searchWithDatabase(database_, true, {}, image, solving(), refuse);
      EXPECT_EQ(again.verdict, first.verdict);
      image.play(again.lines.at(0).move());
      EXPECT_EQ(static_cast<int>(engine_.search(image, solving()).verdict.atLeast),
                -static_cast<int>(first.verdict.atLeast));
    }
  }
}

TEST_F(DatabaseTest, PropagatesOnlyWhatIsTrue) {
  Random random(3);
  for (const char* spec : {"tictactoe", "connect4:4x4:3", "renju:5x5"}) {
    const Game game = Game::parse(spec);
    const int plies = game.isRenju() ? 19 : 3;
    int searches = 0;
    for (; searches < 60; ++searches) {
      GameState state = randomState(game, plies, random);
      // Each move of one position, so that a loss or a draw follows too.
      for (const Cell move : searches % 6 == 0 ? state.legalMoves() : std::vector<Cell>()) {
        state.play(move);
        study::Searcher(engine_, &database_).search(state, solving());
        state.undo();
      }
      const bool allAreKnown = searches % 6 == 0 && !state.isOver() && !game.isRenju();
      EXPECT_TRUE(!allAreKnown || explore(database_, state).verdict.isKnown());
    }
    int proved = 0;
    database_.visitEntries(game, [&](const std::string& key, const Entry& entry) {
      const Verdict& stored = entry.proof.verdict;
      if (stored == Verdict()) return;
      const Verdict truth = engine_.search(GameState(positionOfKey(game, key)), solving()).verdict;
      EXPECT_TRUE(stored.atLeast <= truth.atLeast && stored.atMost >= truth.atMost);
      EXPECT_TRUE(!stored.withinPlies || stored.withinPlies >= truth.withinPlies);
      EXPECT_TRUE(!stored.exactDistance || stored.withinPlies == truth.withinPlies);
      ++proved;
    });
    EXPECT_GT(proved, 30) << spec;
  }
}

TEST_F(DatabaseTest, DeepeningProvesATreeThatNoOneSearchDoes) {
  const GameState top = GameState::parse("a1 b2", Game::parse("mnk:4x3:3"));
  Limits limits;
  limits.nodes = 1;
  ASSERT_FALSE(engine_.search(top, limits).verdict.isKnown());
  int steps = 0;
  const auto count = [&](const study::DeepeningStep&) { ++steps; };
  study::deepen(engine_, database_, top, limits, 2, count);
  EXPECT_EQ(steps, 2);
  study::deepen(engine_, database_, top, limits, 100'000, count);
  EXPECT_EQ(explore(database_, top).verdict.name(), engine_.search(top, solving()).verdict.name());
}

TEST_F(DatabaseTest, AClaimIsNoProofAndAProvedLossIsNotPlayed) {
  const GameState state = GameState::parse("h8 i9", Game::parse("freestyle"));
  const auto keyAfter = [&](const char* move) {
    GameState next = state;
    next.playAll(move);
    return CanonicalForm(next.position()).key();
  };
  database_.store(state.game(), keyAfter("a1"), {.note = {records::Claim{'w', -29990, 40}}});
  const Exploration found = explore(database_, state);
  EXPECT_EQ(found.verdict, Verdict());
  EXPECT_FALSE(found.moves.at(0).line.hasValue());

  Limits limits;
  limits.depth = 3;
  const study::Searcher searcher(engine_, &database_);
  const std::string best = toString(searcher.search(state, limits).lines.at(0).move());
  EXPECT_NE(best, "a1");
  EXPECT_EQ(searcher.search(state, limits).nodes, 0);
  database_.store(state.game(), keyAfter(best.c_str()),
                  {.proof = {{Outcome::kWin, Outcome::kWin, 9, false}}});
  EXPECT_NE(keyAfter(toString(searcher.search(state, limits).lines.at(0).move()).c_str()),
            keyAfter(best.c_str()));
}

}  // namespace
}  // namespace kinrow::database
