#include <csignal>
#include <set>

#include "engine/board/game_state.h"
#include "tests/match/match_fixture.h"

namespace kinrow::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

const std::string kMockDuel =
    "--game connect4 --nodes 1 --openings ~openings --engine MOCK name=keen arg=style=keen "
    "--engine MOCK name=idle arg=seed=1 ";

class Match : public MatchFixture {
 protected:
  Match() {
    std::string openings;
    for (int first = 1; first <= 7; ++first) {
      for (int second = 1; second <= 7; ++second) {
        openings += std::to_string(10 * first + second) + "\n";
      }
    }
    folder.write("openings", openings);
  }
};

TEST_F(Match, PlaysEachOpeningFromBothSides) {
  const std::string summary = play(kMockDuel + "--out ~games --format json");
  const std::vector<records::MatchGame> games = gamesIn("games");
  ASSERT_EQ(games.size(), 98U);
  int wins = 0;
  for (size_t index = 0; index < games.size(); ++index) {
    const records::GameRecord& record = games[index].record;
    const Side keen = index % 2 == 0 ? kX : kO;
    EXPECT_EQ(record.players[keen], "keen");
    EXPECT_EQ(games[index].openingPlies(), 2U);
    EXPECT_EQ(record.moves[0].column * 7 + record.moves[1].column, static_cast<int>(index / 2));
    wins += record.result == winFor(keen) ? 1 : 0;
  }
  EXPECT_GT(wins, 70);
  EXPECT_THAT(summary, testing::StartsWith(R"({"games":98,"wins":)" + std::to_string(wins) + ","));
  EXPECT_THAT(summary, ContainsRegex(R"("draws":[0-9]+,"elo":[0-9.]+,"elo_error":[0-9.]+,)"));
}

TEST_F(Match, AllProtocolsDescribeTheSameGames) {
  folder.write("openings",
               "startpos\nh8\nh8 i9 j10 # a comment\n0,0, 1,-2\n"
               "15/15/15/15/15/15/15/7xo6/6x8/15/15/15/15/15/15 o\n");
  std::set<std::vector<std::string>> outcomes;
  for (const std::string protocol : {"ugi", "uci", "gomocup"}) {
    play(
        "--game freestyle --nodes 1 --openings ~openings --each arg=style=keen --engine MOCK "
        "--engine MOCK arg=seed=5 proto=" +
        protocol + " --out ~" + protocol);
    std::vector<std::string> moves;
    for (const records::MatchGame& game : gamesIn(protocol)) {
      EXPECT_FALSE(isForfeit(game.ending)) << game.record.comment;
      moves.push_back(toString(game.record.moves));
    }
    EXPECT_EQ(moves.size(), 10U);
    outcomes.insert(moves);
  }
  EXPECT_EQ(outcomes.size(), 1U);
}

TEST_F(Match, KinrowPlaysInEachProtocol) {
  const std::string summary = play(
      "--game renju:9x9 --nodes 200 --hash 16 --format json --engine KINROW "
      "--engine KINROW proto=uci --engine KINROW proto=gomocup");
  EXPECT_THAT(summary, testing::StartsWith(R"({"games":6,)"));
  EXPECT_THAT(summary, HasSubstr(R"("forfeits":0,"engines")"));
}

TEST_F(Match, SendsEachEngineItsOwnLimitsAndOptions) {
  const Finished finished =
      run("--game freestyle:7x6 --games 1 --nodes 77 --depth 3 --log-file ~log "
          "--engine MOCK name=a option.Style=bold --engine MOCK name=b tc=600+0.5 "
          "--engine MOCK name=c proto=gomocup movetime=9000 hash=2");
  EXPECT_THAT(finished.err, HasSubstr("a does not list the option Style"));
  for (const char* line :
       {"a < setoption name Style value bold\n", "a < setoption name Game value freestyle:7x6\n",
        "a < go nodes 77 depth 3\n", "b < go p1time 600000 p2time 600000 p1inc 500 p2inc 500\n",
        "c < RECTSTART 7,6\n", "c < INFO timeout_turn 9000\n", "c < INFO max_memory 2097152\n"}) {
    EXPECT_THAT(read("log"), HasSubstr(line));
  }
  EXPECT_THAT(read("log"), Not(HasSubstr("max_node")));
}

TEST_F(Match, StartsAnEngineInItsFolderAndWithoutAShell) {
  play("--game tictactoe --nodes 1 --engine MOCK --engine MOCK dir=~ arg=note=$HOME;* restart=on");
  EXPECT_GE(linesOf(read("$HOME;*")).size(), 2U);
}

TEST_F(Match, PairsEveryoneOrRunsAGauntlet) {
  const auto meetings = [&](const std::string& file, const std::string& option) {
    play(
        "--game tictactoe --nodes 1 --engine MOCK name=a --engine MOCK name=b "
        "--engine MOCK name=c --out ~" +
        file + option);
    std::string text;
    for (const auto& game : gamesIn(file)) {
      text += game.record.players[kX] + game.record.players[kO] + " ";
    }
    return text;
  };
  EXPECT_EQ(meetings("all", ""), "ab ba ac ca bc cb ");
  EXPECT_EQ(meetings("gauntlet", " --gauntlet"), "ab ba ac ca ");
}

TEST_F(Match, ConcurrencyChangesNoGame) {
  play(kMockDuel + "--out ~one");
  play(kMockDuel + "--out ~four --concurrency 4");
  EXPECT_EQ(playIn("four"), playIn("one"));
}

TEST_F(Match, MergedShardsEqualTheWholeMatch) {
  const std::string match =
      "--game freestyle:9x9 --nodes 300 --hash 4 --games 10 --openings ~openings "
      "--engine KINROW --engine KINROW nodes=100 ";
  folder.write("openings", "e5 d4\ne5 e6\nc3 e5\nd5 f5\nc6 d4\n");
  play(match + "--out ~whole");
  for (const std::string shard : {"1", "2", "3"}) {
    play(match + "--shard " + shard + "/3 --out ~" + shard);
  }
  const Finished merged = run("--report ~3 ~1 ~2 ~1 --out ~merged");
  EXPECT_THAT(merged.err, HasSubstr("4 games occur again"));
  EXPECT_EQ(playIn("merged").size(), 10U);
  EXPECT_EQ(playIn("merged"), playIn("whole"));
}

TEST_F(Match, ShardsRunUnderGnuParallel) {
  if (Program({"parallel", "--version"}).finish().status != 0) GTEST_SKIP() << "no GNU parallel";
  std::vector<std::string> command = commandOf(kMockDuel + "--shard {}/3 --out ~{} ::: 1 2 3");
  command.insert(command.begin(), {"env", "PARALLEL_HOME=" + folder.path(""), "parallel", "-q"});
  ASSERT_EQ(Program(command).finish().status, 0);
  play("--report ~1 ~2 ~3 --out ~merged");
  play(kMockDuel + "--out ~whole");
  EXPECT_EQ(playIn("merged"), playIn("whole"));
}

TEST_F(Match, ReportRepeatsTheSummaryAndExportsTheGames) {
  const std::string summary = play(kMockDuel + "--games 6 --out ~games --sgf ~sgf --pgn ~pgn");
  EXPECT_EQ(play("--report ~games --sgf ~sgf2 --pgn ~pgn2"), summary);
  EXPECT_EQ(read("sgf2"), read("sgf"));
  EXPECT_EQ(read("pgn2"), read("pgn"));
  EXPECT_THAT(read("sgf"), HasSubstr("PB[idle]PW[keen]"));
  EXPECT_THAT(read("pgn"), HasSubstr("[Variant \"cfour\"]\n\n1. P@a1 P@a2 2. "));
}

TEST_F(Match, ResumesAfterASignalWithEachGameOnce) {
  const std::string match = kMockDuel + "--games 300 --concurrency 2 ";
  play(match + "--out ~whole");
  for (const int signal : {SIGINT, SIGKILL}) {
    folder.write("games", "");
    // The unread standings fill the pipe, so the match cannot end before the signal.
    Program runner(commandOf(match + "--out ~games --every 1 --format json"));
    runner.readUntil(R"({"games":20,)");
    kill(runner.pid(), signal);
    runner.finish();
    const std::string before = read("games");
    EXPECT_THAT(gamesIn("games").size(), testing::AllOf(testing::Ge(20U), testing::Lt(300U)));

    EXPECT_THAT(play(match + "--out ~games --resume"), HasSubstr(" in 300 games"));
    EXPECT_TRUE(read("games").starts_with(before.substr(0, before.rfind('\n'))));
    EXPECT_EQ(playIn("games"), playIn("whole"));
  }
}

TEST_F(Match, ResumesAfterAHalfWrittenLine) {
  play(kMockDuel + "--games 4 --out ~whole");
  const std::string whole = read("whole");
  const size_t second = whole.find('\n') + 1;
  for (const size_t kept : {size_t{1}, second - 2, second - 1, second, second + 5, second + 99}) {
    folder.write("games", whole.substr(0, kept));
    play(kMockDuel + "--games 4 --out ~games --resume");
    EXPECT_EQ(playIn("games"), playIn("whole")) << kept;
  }
}

TEST_F(Match, LeavesAnExistingFileAlone) {
  play(kMockDuel + "--games 2 --out ~games");
  const std::string games = read("games");
  expectRefusal(kMockDuel + "--out ~games", "already exists");
  expectRefusal(kMockDuel + "--sgf ~games", "already exists");
  expectRefusal("--report ~games --out ~games", "already exists");
  expectRefusal(kMockDuel + "--out ~games --resume --depth 2",
                "games:1: this game is from another");
  EXPECT_EQ(read("games"), games);

  folder.write("notes", "my notes");
  expectRefusal(kMockDuel + "--out ~notes --resume", "is not a match file");
  EXPECT_EQ(read("notes"), "my notes");
  expectRefusal(kMockDuel + "--out ~new --pgn ~new", "is already being written");
}

TEST_F(Match, ASequentialTestStopsOnceDecided) {
  EXPECT_THAT(play(kMockDuel + "--sprt 0 100 --out ~games"), HasSubstr("H1 accepted"));
  const std::string games = read("games");
  EXPECT_LT(linesOf(games).size(), 98U);
  EXPECT_THAT(play(kMockDuel + "--sprt 0 100 --out ~games --resume"), HasSubstr("H1 accepted"));
  EXPECT_EQ(read("games"), games);
  EXPECT_THAT(play("--game tictactoe --nodes 1 --engine MOCK --engine MOCK --sprt 0 100"),
              HasSubstr("H0 accepted"));
}

TEST_F(Match, ReportsAnIllegalOpeningWithItsLine) {
  folder.write("openings", "44\n\n# full\n1111111\n");
  expectRefusal(kMockDuel, "openings:4: ");
  folder.write("openings", "1212121\n");
  expectRefusal(kMockDuel, "openings:1: the game is already over");
  folder.write("openings", "# none\n,,,\n");
  expectRefusal(kMockDuel, "holds no opening");
}

TEST_F(Match, ReadsPairsOnlyIfTheirMeaningIsClear) {
  const std::string match =
      "--game freestyle --nodes 1 --games 1 --engine MOCK --engine MOCK --openings ~openings "
      "--out ~out --force ";
  const auto firstMoves = [&](const std::string& openings, const std::string& options = "") {
    folder.write("openings", openings);
    play(match + options);
    return toString(std::span(gamesIn("out").at(0).record.moves).first(2));
  };
  EXPECT_EQ(firstMoves("7,7 6,6 5,7\n", "--pairs cells"), "h8 g9");
  EXPECT_EQ(firstMoves("7,7 6,6 5,7\n", "--pairs offsets"), "o1 n2");
  EXPECT_EQ(firstMoves("7,7 12,6\n"), "h8 m9");
  for (const std::string offsets : {"7,7, 6,6", "7,7,6,6", "7;7;6;6", "7,7 6,6\nh8\n1,-1"})
    EXPECT_EQ(firstMoves(offsets), "o1 n2") << offsets;

  folder.write("openings", "h8\n7,7 6,6 5,7\n");
  expectRefusal(match, "openings:2: the pairs can be offsets from the centre (o1 n2 m1 on 15x15)");
  expectRefusal(match, "(h8 g9 f8 on 15x15); add --pairs");
}

TEST_F(Match, SendsAPassOverUgiAndUciOnlyToAnEngineThatTakesOne) {
  folder.write("openings", "c3 pass d4 a1\n");
  for (const auto& [protocol, board] : {std::pair("ugi", "6/6/6/2x3/6/6 x moves d4 a1"),
                                        std::pair("uci", "] w - - 0 1 moves P@d4 P@a1")}) {
    const std::string log = protocol;
    play(
        "--game renju:6x6 --engine KINROW name=ours --engine MOCK name=other --depth 2 "
        "--openings ~openings --each option.UCI_Variant=renju:6x6 proto=" +
        log + " --log-file ~" + log);
    EXPECT_THAT(read(log), testing::ContainsRegex("ours < position startpos moves (P@)?c3 pass"));
    EXPECT_THAT(read(log), testing::Not(testing::ContainsRegex("other < position[^\n]*pass")));
    EXPECT_THAT(read(log), HasSubstr(board));
  }
}

TEST_F(Match, PassesForAnEngineThatCannotAndHasOnlyForbiddenCells) {
  folder.write("openings", "xxx1xx/oxxoox/xxooxo/ooxoxx/xxooox/ooxxxo x\n");
  play("--game renju:6x6 --engine MOCK --engine MOCK --nodes 1 --openings ~openings --out ~out");
  EXPECT_EQ(toString(gamesIn("out").at(0).record.moves), "pass d6");
}

TEST_F(Match, RefusesBadOptions) {
  expectRefusal("--engine MOCK --engine MOCK --nodes 1", "needs --game");
  expectRefusal("--game renju --engine MOCK --nodes 1", "from 2 to 64 engines");
  expectRefusal("--game renju --engine MOCK --engine MOCK", "give a limit");
  expectRefusal(kMockDuel + "--engine name=third", "needs cmd=PATH");
  expectRefusal(kMockDuel + "--each colour=red", "unknown engine setting 'colour'");
  expectRefusal(kMockDuel + "--each proto=xboard", "proto must be");
  expectRefusal(kMockDuel + "--tc 40/60", "the seconds of tc must be a number");
  expectRefusal(kMockDuel + "--games 100000001", "--games");
  expectRefusal(kMockDuel + "--sprt 5 -5", "ELO0 must be the smaller");
  expectRefusal(kMockDuel + "--sprt 0 5 --engine MOCK", "exactly two engines");
  expectRefusal(kMockDuel + "--sprt 0 5 --shard 1/2", "give --sprt to --report");
  expectRefusal(kMockDuel + "--resume", "needs the --out file");
  expectRefusal(kMockDuel + "--book-file book", "arg=--book-file=VALUE");
}

std::vector<std::string> openingsFor(const std::string& game, const std::string& seed) {
  const Finished finished = runKinrow({"openings", "--game", game, "--count", "3", "--seed", seed});
  EXPECT_EQ(finished.status, 0) << finished.err;
  return linesOf(finished.out);
}

TEST(Openings, FollowFromTheSeed) {
  for (const std::string game : {"renju", "connect4"}) {
    const std::vector<std::string> openings = openingsFor(game, "1");
    ASSERT_EQ(openings.size(), 3U);
    for (const std::string& opening : openings) {
      const GameState state = GameState::parse(opening, Game::parse(game));
      EXPECT_FALSE(state.isOver());
      EXPECT_THAT(state.moves().size(), testing::AllOf(testing::Ge(4U), testing::Le(8U)));
    }
    EXPECT_EQ(openingsFor(game, "1"), openings);
    EXPECT_NE(openingsFor(game, "2"), openings);
  }
}

// Of the 12 boards after two moves, up to symmetry, 5 are drawn: three after an edge, and one each
// after the centre and a corner.
TEST(Openings, AreDistinctAndBalanced) {
  const Finished finished = runKinrow({"openings", "--game", "tictactoe", "--plies", "2"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("found only 5 of 100 openings"));
  EXPECT_EQ(linesOf(finished.out).size(), 5U);
}

}  // namespace
}  // namespace kinrow::test
