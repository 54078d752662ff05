#include <csignal>

#include <gmock/gmock.h>

#include "engine/base/random.h"
#include "engine/board/threat_space.h"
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

TEST(LargeTrainer, LearnsOnlyTheMoveWhereThreatsWin) {
  TrainingSet set;
  large::Model model = large::untrainedModel(*large::Architecture::named("ray16"), 1);
  ThreatSpaceSearch threatSpace(set.board.game());
  Losses won;
  Losses open;
  size_t others = 0;
  for (const Target& target : set.targets) {
    target.setUp(set.board);
    const bool isWon = static_cast<bool>(threatSpace.find(set.board));
    others += isWon ? 0 : 1;
    set.pass.run(model, target, isWon ? won : open, nullptr);
  }
  EXPECT_GT(won.choices, 0U);
  EXPECT_EQ(won.positions, 0U);
  EXPECT_EQ(open.positions, others);
}

TEST(LargeTrainer, WeighsAMoveByHowFarItsScoreBeatsTheValue) {
  TrainingSet set;
  large::Model model = large::untrainedModel(*large::Architecture::named("ray16"), 1);
  const Target& first = set.targets.front();
  SampleGame game = *first.game;
  game.turns.front().resize(1);
  const auto slopeFor = [&](int lead) {
    Losses losses;
    set.pass.run(model, first, losses, nullptr);
    const double value = set.pass.valueLogit() * Estimate::kPointsPerLogit;
    game.turns.front().front().points = static_cast<int>(value) + lead;
    large::Model gradient(model.architecture(), false);
    set.pass.run(model, {&game, 0, nullptr, nullptr, 0.5F}, losses, &gradient);
    return large::vectorOf(gradient.head(kX).contextBias).norm();
  };
  EXPECT_GT(slopeFor(-10), 0);
  EXPECT_FLOAT_EQ(slopeFor(-200), slopeFor(-10));
  EXPECT_GT(slopeFor(400), 4 * slopeFor(-10));
  EXPECT_EQ(slopeFor(-2000), 0);
}

/// A short step along the gradient of one part must change the loss as the gradient says.
class GradientCheck {
 public:
  explicit GradientCheck(const large::Architecture& architecture)
      : model(large::untrainedModel(architecture, 1)), gradient_(architecture, false) {
    Random random(3);
    for (float& weight : model.values()) weight += static_cast<float>(random.unit() - 0.5) / 20;
    lossOf(&gradient_);
  }

  void expectSlope(const char* name, auto& part) {
    const std::span weights(reinterpret_cast<float*>(&part), sizeof part / sizeof(float));
    const auto slopes = large::arrayOf(
        gradient_.values().subspan(weights.data() - model.values().data(), weights.size()));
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
  }

  large::Model model;

 private:
  double lossOf(large::Model* gradient) {
    Losses losses;
    double loss = 0;
    for (const Target& target : std::span(set_.targets).first(24)) {
      loss += set_.pass.run(model, target, losses, gradient);
    }
    return loss;
  }

  TrainingSet set_;
  large::Model gradient_;
};

/// Without risks, whose loss takes the value as given.
TEST(LargeTrainer, HasTheGradientOfItsLoss) {
  const large::Architecture architecture{"test", 2, 1, true};
  GradientCheck check(architecture);
  large::Model& model = check.model;
  for (int index = 0; index <= model.policyIndex(); ++index) {
    check.expectSlope("patterns", model.patterns(index));
    check.expectSlope("shapes", model.embedding(kX, index).shapes);
    check.expectSlope("threats", model.embedding(kX, index).threats);
  }
  check.expectSlope("stones", model.embedding(kX, 0).stones);
  check.expectSlope("kernel", model.embedding(kX, 0).kernel);
  check.expectSlope("gates of shapes", model.rayGates(kX).shapes);
  check.expectSlope("gates of halves", model.rayGates(kX).halves);
  check.expectSlope("regions", model.pooling(kX, 0).regions);
  check.expectSlope("board", model.pooling(kX, 1).board);
  check.expectSlope("first", model.head(kX).first);
  check.expectSlope("second", model.head(kX).second);
  check.expectSlope("context", model.head(kX).context);
  check.expectSlope("outputs", model.head(kX).outputs);
}

TEST(LargeTrainer, HasTheGradientOfTheGraph) {
  const large::Architecture architecture{"test", 1, 1, false, false, 2};
  GradientCheck check(architecture);
  large::GraphEnds<float>& ends = check.model.graphEnds(kX);
  check.expectSlope("shapes", ends.shapes);
  check.expectSlope("threats", ends.threats);
  check.expectSlope("cell", ends.cell);
  check.expectSlope("totals", ends.totals);
  check.expectSlope("peaks", ends.peaks);
  for (int layer = 0; layer < architecture.graphLayers; ++layer) {
    check.expectSlope("links", check.model.graphLayer(kX, layer).links);
    check.expectSlope("mix", check.model.graphLayer(kX, layer).mix);
    check.expectSlope("bias", check.model.graphLayer(kX, layer).bias);
  }
}

TEST(LargeTrainer, HasTheGradientOfTheRisks) {
  GradientCheck check(*large::Architecture::named("ray16"));
  check.expectSlope("outputs", check.model.riskHead(kX).outputs);
  check.expectSlope("bias", check.model.riskHead(kX).outputBias);
}

TEST(LargeTrainer, GrowsANetworkWithoutChangingWhatItSays) {
  const ScratchFolder folder;
  const std::string narrow = sourcePath("tests/fixtures/version2.net");
  const auto grow = [&](const std::string& from, const char* architecture) {
    return runKinrow({"train", kSecondSamples, "--weights", from, "--architecture", architecture,
                      "--epochs", "0", "--out", folder.path(architecture)});
  };
  TrainingSet set;
  const Losses before = set.lossesOf(large::modelOf(largeWeightsIn(narrow), false));
  for (const char* const architecture : {"graph2", "ray16", "conv32"}) {
    ASSERT_EQ(grow(narrow, architecture).status, 0);
    const large::Weights grown = largeWeightsIn(folder.path(architecture));
    EXPECT_EQ(grown.architecture().name, architecture);
    const Losses after = set.lossesOf(large::modelOf(grown, false));
    EXPECT_NEAR(after.value, before.value, before.value / 1e4);
    EXPECT_NEAR(after.policy, before.policy, before.policy / 1e4);
  }
  EXPECT_THAT(grow(folder.path("ray16"), "conv48").err, testing::HasSubstr("ray16, not conv48"));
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
