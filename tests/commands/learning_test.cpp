#include <csignal>
#include <map>

#include <gmock/gmock.h>

#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tools/learning/calibration.h"
#include "tools/learning/model.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;

const std::string kFirstSamples = sourcePath("tests/fixtures/version1.samples");

Finished selfPlay(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(),
                   {"selfplay", "--game", "renju:11x11", "--games", "6", "--nodes", "100"});
  return runKinrow(arguments);
}

std::map<uint32_t, std::string> gamesIn(const std::vector<std::string>& paths) {
  std::map<uint32_t, std::string> games;
  for (const std::string& path : paths) {
    for (const SampleGame& game : SampleFile::load(path).games)
      games[game.number] += SampleFile::encodeGame(game);
  }
  return games;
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

TEST(Train, RefusesDamagedSamplesByName) {
  const ScratchFolder folder;
  std::string bytes = readFile(kFirstSamples);
  bytes[bytes.size() / 2] ^= 4;
  const Finished finished =
      runKinrow({"train", "--out", folder.path("net"), folder.write("my.samples", bytes)});
  EXPECT_THAT(finished.err, HasSubstr("my.samples'"));
  EXPECT_EQ(finished.status, 2);
}

std::vector<Example> firstExamples() {
  const SampleFile file = SampleFile::load(kFirstSamples);
  PatternBoard board(file.game);
  std::vector<Example> examples;
  for (const SampleGame& game : file.games) addExamples(board, game, examples);
  return examples;
}

Losses lossesOf(const Model& model, const std::vector<Example>& examples) {
  Losses losses;
  for (const Example& example : examples) model.assess(example, losses, nullptr);
  return losses;
}

TEST(Train, LowersTheLossesAndSurvivesAKill) {
  const ScratchFolder folder;
  const std::string epochs = kSanitized ? "12" : "60";
  const auto train = [&](const std::string& name) {
    return std::vector<std::string>{builtProgram("kinrow"),
                                    "train",
                                    kFirstSamples,
                                    "--rate",
                                    "100000",
                                    "--epochs",
                                    epochs,
                                    "--resume",
                                    "--out",
                                    folder.path(name)};
  };
  ASSERT_EQ(Program(train("whole")).finish().status, 0);
  const Losses before = lossesOf(Model::untrained(1), firstExamples());
  const Losses after = lossesOf(Model::from(Weights::load(folder.path("whole"))), firstExamples());
  EXPECT_LT(after.value, 0.8 * before.value);
  EXPECT_LT(after.policy, 0.95 * before.policy);

  Program killed(train("resumed"));
  killed.readUntil("epoch 2;");
  kill(killed.pid(), SIGKILL);
  killed.finish();
  EXPECT_THAT(Program(train("resumed")).finish().out, testing::Not(HasSubstr("epoch 1;")));
  EXPECT_EQ(readFile(folder.path("resumed")), readFile(folder.path("whole")));
}

TEST(Train, ResumesACheckpointOfTheFirstFormat) {
  const ScratchFolder folder;
  folder.write("net.checkpoint", readFile(sourcePath("tests/fixtures/version1.net.checkpoint")));
  const Finished finished =
      runKinrow({"train", kFirstSamples, "--weights", sourcePath("tests/fixtures/version1.net"),
                 "--epochs", "12", "--resume", "--out", folder.path("net")});
  EXPECT_THAT(finished.out,
              testing::AllOf(HasSubstr("epoch 12;"), testing::Not(HasSubstr("epoch 6;"))));
  EXPECT_EQ(finished.status, 0);
}

/// One search with this score, a claim that decides the game, or else a full board.
SampleGame gameOfOneScore(int points, Result result) {
  SampleGame game;
  game.turns.push_back({{0, points}, kNoSquare, {}});
  const int claim = result == Result::kOWins ? Estimate::kWin - 9 : 9 - Estimate::kWin;
  for (const Square square : {1, 2}) {
    game.turns.push_back({{square, claim}, kNoSquare, {}});
    if (result != Result::kDraw) break;
  }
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
