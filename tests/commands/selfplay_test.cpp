#include <map>

#include <gmock/gmock.h>

#include "engine/engine.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tools/learning/calibration.h"
#include "tools/learning/targets.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;

Finished selfPlay(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(),
                   {"selfplay", "--game", "renju:11x11", "--games", "6", "--nodes", "100"});
  return runKinrow(arguments);
}

std::map<uint32_t, std::string> gamesIn(const std::vector<std::string>& paths) {
  std::map<uint32_t, std::string> games;
  for (const std::string& path : paths) {
    for (const SampleGame& game : SampleFile::load(path).games)
      games[game.number] += encodeSampleBlock(game);
  }
  return games;
}

void expectProvableWin(Engine& solver, const GameState& state) {
  Limits limits;
  limits.goal = Goal::kOutcome;
  limits.nodes = 100'000;
  EXPECT_TRUE(solver.search(state, limits).verdict.isWin()) << toString(state.moves());
}

TEST(SelfPlay, ShardsThreadsAndResumingGiveTheSameGames) {
  const ScratchFolder folder;
  selfPlay({"--out", folder.path("whole")});
  const std::string whole = readFile(folder.path("whole"));
  selfPlay({"--shard", "1/2", "--threads", "2", "--out", folder.path("a")});
  selfPlay({"--shard", "2/2", "--out", folder.path("b")});
  EXPECT_EQ(gamesIn({folder.path("whole")}).size(), 6U);
  EXPECT_EQ(gamesIn({folder.path("a"), folder.path("b")}), gamesIn({folder.path("whole")}));

  const std::string cut = folder.write("cut", whole.substr(0, whole.size() - 30));
  EXPECT_THAT(selfPlay({"--out", cut}).err, HasSubstr("--resume"));
  EXPECT_THAT(selfPlay({"--resume", "--seed", "9", "--out", cut}).err, HasSubstr("was begun as"));
  EXPECT_EQ(selfPlay({"--resume", "--out", cut}).status, 0);
  EXPECT_EQ(readFile(cut), whole);
}

TEST(SelfPlay, TellsThatAnUntrainedRivalLoses) {
  const ScratchFolder folder;
  const std::string rival = folder.path("rival.net");
  const std::string games = folder.path("games");
  ASSERT_EQ(runKinrow({"train", "--architecture", "small", "--epochs", "0", "--out", rival}).status,
            0);
  EXPECT_THAT(selfPlay({"--games", "40", "--threads", "2", "--rival", rival, "--sprt", "0", "100",
                        "--out", games})
                  .out,
              testing::ContainsRegex("rival.net: .*, -.* Elo; H0 accepted after"));
  EXPECT_THAT(selfPlay({"--resume", "--out", games}).err, HasSubstr("was begun as"));
  EXPECT_THAT(selfPlay({"--sprt", "0", "5", "--out", games}).err, HasSubstr("needs --rival"));
  EXPECT_THAT(selfPlay({"--rival", folder.path("none.net"), "--out", folder.path("new")}).err,
              HasSubstr("none.net"));
}

TEST(SelfPlay, KeepsResultsRunnersUpAndProofs) {
  const ScratchFolder folder;
  runKinrow({"selfplay", "--games", "12", "--nodes", "400", "--out", folder.path("games")});
  const SampleFile file = SampleFile::load(folder.path("games"));
  ASSERT_EQ(file.games.size(), 12U);
  Engine solver;
  int proofs = 0;
  size_t mostMoves = 0;
  for (const SampleGame& game : file.games) {
    GameState state(file.game);
    for (const Square square : game.opening) state.play(cellOf(square));
    for (const SampleGame::Turn& turn : game.turns) {
      mostMoves = std::max(mostMoves, turn.size());
      if (turn.front().isProved && turn.front().points > 0) {
        ++proofs;
        expectProvableWin(solver, state);
        EXPECT_EQ(game.result, winFor(state.toMove()));
      }
      state.play(cellOf(turn.front().move));
    }
  }
  EXPECT_GT(proofs, 0);
  EXPECT_GE(mostMoves, 3U);
}

TEST(SelfPlay, LabelsPositionsFromTheTreesOfItsSearches) {
  const ScratchFolder folder;
  runKinrow({"selfplay", "--games", "3", "--nodes", "400", "--out", folder.path("games")});
  const SampleFile file = SampleFile::load(folder.path("games"));
  PatternBoard board(file.game);
  std::vector<Target> targets;
  for (const SampleGame& game : file.games) addTargets(board, game, targets);
  Engine solver;
  int wins = 0;
  size_t longest = 0;
  for (const Target& target : targets) {
    if (target.sideline == nullptr) continue;
    longest = std::max(longest, target.sideline->moves.size());
    GameState state(file.game);
    const auto play = [&](Square square) { state.play(cellOf(square)); };
    std::ranges::for_each(target.game->opening, play);
    for (size_t turn = 0; turn < target.turn; ++turn) play(target.game->turns[turn].front().move);
    std::ranges::for_each(target.sideline->moves, play);
    target.setUp(board);
    EXPECT_TRUE(board.lines() == LineBoard(state.position()));
    if (!target.sideline->best.isProved || target.value < 0.5) continue;
    ++wins;
    expectProvableWin(solver, state);
  }
  EXPECT_GT(wins, 0);
  EXPECT_GE(longest, 8U);
}

TEST(SampleFile, EveryVersionStillLoadsWhole) {
  for (const auto& [name, games, turns, sidelines] : {std::tuple("version1", 12U, 427U, 0U),
                                                      {"version2", 32U, 621U, 0U},
                                                      {"version3", 4U, 59U, 49U}}) {
    const SampleFile file =
        SampleFile::load(sourcePath("tests/fixtures/" + std::string(name) + ".samples"));
    std::pair<size_t, size_t> found;
    for (const SampleGame& game : file.games) {
      found.first += game.turns.size();
      found.second += game.sidelines.size();
    }
    EXPECT_EQ(file.games.size(), games);
    EXPECT_EQ(found.first, turns);
    EXPECT_EQ(found.second, sidelines);
  }
  const std::string path = sourcePath("tests/fixtures/version3.samples");
  const SampleFile file = SampleFile::load(path);
  std::string bytes = file.encode();
  for (const SampleGame& game : file.games) bytes += encodeSampleBlock(game);
  EXPECT_TRUE(bytes == readFile(path));
}

TEST(SelfPlay, ResumesAFileOfTheFirstFormat) {
  const ScratchFolder folder;
  const std::string before = readFile(sourcePath("tests/fixtures/version1.samples"));
  const std::string path = folder.write("old", before);
  const size_t games = SampleFile::load(path).games.size();
  const Finished finished = runKinrow({"selfplay", "--nodes", "300", "--games",
                                       std::to_string(games + 2), "--resume", "--out", path});
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_TRUE(readFile(path).starts_with(before));
  EXPECT_EQ(SampleFile::load(path).games.size(), games + 2);
}

SampleGame gameOfOneScore(int points, Result result) {
  SampleGame game;
  game.turns.push_back({{0, points}});
  game.result = result;
  return game;
}

TEST(Calibration, FindsTheOddsAndTheDrawsOfItsGames) {
  const Game game = Game::parse("mnk:3x1:3");
  Calibration calibration;
  for (const auto& [result, count] :
       {std::pair(Result::kXWins, 300), {Result::kOWins, 100}, {Result::kDraw, 100}}) {
    for (int copy = 0; copy < count; ++copy) calibration.add(game, gameOfOneScore(300, result));
  }
  EXPECT_EQ(calibration.drawnGames(), 100U);
  EXPECT_NEAR(calibration.pointsPerLogit(), 300 / std::log(3), 1);
  const DrawTerms weights = calibration.drawWeights();
  EXPECT_NEAR(logistic(weights[0] + weights[2] * Estimate{300}.logit()), 0.2, 0.001);
}

TEST(Calibration, RefusesGamesThatWereCutShort) {
  const ScratchFolder folder;
  selfPlay({"--turns", "2", "--out", folder.path("short")});
  const Finished refused = runKinrow({"calibrate", folder.path("short")});
  EXPECT_THAT(refused.err, HasSubstr("--turns 676"));
  EXPECT_EQ(refused.status, 2);
  selfPlay({"--turns", "676", "--out", folder.path("whole")});
  EXPECT_THAT(runKinrow({"calibrate", "--format", "json", folder.path("whole")}).out,
              testing::StartsWith(R"({"games":6,)"));
}

}  // namespace
}  // namespace kinrow::test
