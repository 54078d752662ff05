#include <csignal>

#include <gmock/gmock.h>

#include "engine/base/random.h"
#include "engine/eval/network.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tools/learning/sample_file.h"

#ifdef KINROW_TRAINER
#include "tools/learning/large/pass.h"
#endif

namespace kinrow::test {
namespace {

const std::string kSecondSamples = sourcePath("tests/fixtures/version2.samples");

#ifdef KINROW_TRAINER

/// The targets of the fixture's games.
struct TrainingSet {
  TrainingSet() {
    for (const SampleGame& game : file.games) addTargets(board, game, targets);
  }

  Losses lossesOf(large::Model model) {
    Losses losses;
    for (const Target& target : targets) pass.run(model, target, losses, nullptr);
    return losses;
  }

  SampleFile file = SampleFile::load(kSecondSamples);
  PatternBoard board{file.game};
  large::Pass pass{file.game};
  std::vector<Target> targets;
};

large::Weights largeWeightsIn(const std::string& path) {
  return std::get<large::Weights>(Weights::load(path).values);
}

std::vector<std::string> largeTraining(const std::string& out, int epochs, int threads = 1) {
  return {builtProgram("kinrow"),
          "train",
          kSecondSamples,
          "--architecture",
          "conv16",
          "--rate",
          "30000",
          "--epochs",
          std::to_string(epochs),
          "--threads",
          std::to_string(threads),
          "--resume",
          "--out",
          out};
}

TEST(LargeTrainer, ComputesWhatTheEngineDoes) {
  TrainingSet set;
  const auto weights = std::get<large::Weights>(Weights::embeddedFor(set.file.game).values);
  large::Model model = large::modelOf(weights, false);
  const auto network = std::make_unique<large::Network>(weights, bestInstructionSet());
  large::LargeEvaluator evaluator(*network, set.board);
  Losses losses;
  ASSERT_GT(set.targets.size(), 100U);
  for (const Target& target : std::span(set.targets).first(100)) {
    set.pass.run(model, target, losses, nullptr);
    target.setUp(set.board);
    evaluator.reset();
    const double points = set.pass.valueLogit() * Estimate::kPointsPerLogit;
    EXPECT_NEAR(evaluator.value(),
                std::clamp<double>(points, -kLargestEvaluation, kLargestEvaluation),
                15 + std::abs(points) / 50);
  }
}

/// A short step along the gradient of one part must change the loss as the gradient says.
TEST(LargeTrainer, HasTheGradientOfItsLoss) {
  TrainingSet set;
  const std::span targets = std::span(set.targets).first(24);
  large::Model model = large::untrainedModel(*large::Architecture::named("half32"), 1);
  Random random(3);
  for (float& weight : model.values()) weight += static_cast<float>(random.unit() - 0.5) / 20;
  const auto lossOf = [&](large::Model* gradient) {
    Losses losses;
    double loss = 0;
    for (const Target& target : targets) loss += set.pass.run(model, target, losses, gradient);
    return loss;
  };
  large::Model gradient(model.architecture(), false);
  lossOf(&gradient);
  const auto expectSlope = [&](const char* name, auto& part) {
    const std::span weights(reinterpret_cast<float*>(&part), sizeof part / sizeof(float));
    const auto slopes = large::arrayOf(
        gradient.values().subspan(weights.data() - model.values().data(), weights.size()));
    const float length = slopes.matrix().norm();
    ASSERT_GT(length, 0) << name;
    const float step = std::min(0.02F / length, 0.02F);
    const auto lossAfter = [&](float distance) {
      large::arrayOf(weights) += distance / length * slopes;
      return lossOf(nullptr);
    };
    const double above = lossAfter(step);
    EXPECT_NEAR((above - lossAfter(-2 * step)) / (2 * step), length, 0.1 * length) << name;
    lossAfter(step);
  };
  for (int index = 0; index <= model.policyIndex(); ++index) {
    expectSlope("patterns", model.patterns(index));
    expectSlope("shapes", model.embedding(kX, index).shapes);
    expectSlope("threats", model.embedding(kX, index).threats);
  }
  expectSlope("stones", model.embedding(kX, 0).stones);
  expectSlope("kernel", model.embedding(kX, 0).kernel);
  expectSlope("regions", model.pooling(kX, 0).regions);
  expectSlope("board", model.pooling(kX, 1).board);
  expectSlope("first", model.head(kX).first);
  expectSlope("second", model.head(kX).second);
  expectSlope("context", model.head(kX).context);
  expectSlope("outputs", model.head(kX).outputs);
}

TEST(LargeTrainer, LowersTheLossesOnTwoThreadsAndSurvivesAKill) {
  const ScratchFolder folder;
  const int epochs = kSanitized ? 8 : 30;
  const Finished whole = Program(largeTraining(folder.path("whole"), epochs, 2)).finish();
  ASSERT_EQ(whole.status, 0) << whole.err;
  TrainingSet set;
  const Losses before =
      set.lossesOf(large::untrainedModel(*large::Architecture::named("conv16"), 1));
  const Losses after = set.lossesOf(large::modelOf(largeWeightsIn(folder.path("whole")), false));
  EXPECT_LT(after.value, 0.8 * before.value);
  EXPECT_LT(after.policy, 0.95 * before.policy);
  EXPECT_THAT(whole.out, testing::HasSubstr("held out: value error"));

  Program killed(largeTraining(folder.path("resumed"), epochs, 2));
  killed.readUntil("epoch 2;");
  kill(killed.pid(), SIGKILL);
  killed.finish();
  EXPECT_THAT(Program(largeTraining(folder.path("resumed"), epochs, 2)).finish().out,
              testing::Not(testing::HasSubstr("epoch 1;")));
  EXPECT_TRUE(readFile(folder.path("resumed")) == readFile(folder.path("whole")));
}

TEST(LargeTrainer, ResumesACheckpointOfTheSecondFormat) {
  const ScratchFolder folder;
  folder.write("net.checkpoint",
               Program({"gzip", "-dc", sourcePath("tests/fixtures/version2.net.checkpoint.gz")})
                   .finish()
                   .out);
  const Finished finished = runKinrow(
      {"train", sourcePath("tests/fixtures/version2-one-game.samples"), "--architecture", "conv16",
       "--epochs", "6", "--rate", "2000", "--resume", "--out", folder.path("net")});
  EXPECT_THAT(finished.out, testing::AllOf(testing::HasSubstr("epoch 6;"),
                                           testing::Not(testing::HasSubstr("epoch 1;"))));
  EXPECT_EQ(finished.status, 0) << finished.err;
}

#else

TEST(LargeTrainer, IsMissedByName) {
  const ScratchFolder folder;
  const Finished finished =
      runKinrow({"train", kSecondSamples, "--architecture", "conv16", "--out", folder.path("net")});
  EXPECT_THAT(finished.err, testing::HasSubstr("tools/trainer"));
  EXPECT_EQ(finished.status, 2);
}

#endif

}  // namespace
}  // namespace kinrow::test
