#include <numeric>

#include <gmock/gmock.h>

#include "engine/eval/network.h"
#include "tests/engine/helpers.h"
#include "tests/support/program.h"
#include "tools/learning/gravity/pass.h"
#include "tools/learning/self_player.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;

/// The targets of one game of self-play.
struct GravitySet {
  GravitySet() { addTargets(board, sample, targets); }

  Game game = Game::parse("connect4:8x6");
  SampleGame sample = SelfPlayer({game, 300, 1, std::nullopt}, smallOptions(1)).play(0);
  PatternBoard board{game};
  gravity::Pass pass{game};
  std::vector<Target> targets;
};

TEST(GravityTrainer, ComputesWhatTheEngineDoes) {
  GravitySet set;
  const auto weights = std::get<gravity::Weights>(Weights::embeddedFor(set.game).values);
  const auto network = std::make_unique<gravity::Network>(weights, bestInstructionSet());
  gravity::GravityEvaluator evaluator(*network, set.board);
  Losses losses;
  ASSERT_GT(set.targets.size(), 10U);
  for (const Target& target : set.targets) {
    set.pass.run(gravity::Model::from(weights), target, losses, nullptr);
    target.setUp(set.board);
    const double points = std::clamp<double>(set.pass.valueLogit() * Estimate::kPointsPerLogit,
                                             -kLargestEvaluation, kLargestEvaluation);
    EXPECT_NEAR(evaluator.value(), points, 15 + std::abs(points) / 50);
  }
}

/// A short step along the gradient of one part must change the loss as the gradient says.
TEST(GravityTrainer, HasTheGradientOfItsLoss) {
  GravitySet set;
  const gravity::Model start = gravity::Model::untrained(1);
  const auto lossOf = [&](const gravity::Model& model, gravity::Model* gradient) {
    Losses losses;
    double loss = 0;
    for (const Target& target : set.targets) loss += set.pass.run(model, target, losses, gradient);
    return loss;
  };
  gravity::Model gradient{};
  lossOf(start, &gradient);
  const auto expectSlope = [&](const char* name, const auto& part) {
    const std::span slopes(reinterpret_cast<const float*>(&part), sizeof part / sizeof(float));
    const float length =
        std::sqrt(std::inner_product(slopes.begin(), slopes.end(), slopes.begin(), 0.0F));
    ASSERT_GT(length, 0) << name;
    const auto lossAfter = [&](float distance) {
      gravity::Model model = start;
      float* weight = &model.values()[slopes.data() - gradient.values().data()];
      for (const float slope : slopes) *weight++ += distance / length * slope;
      return lossOf(model, nullptr);
    };
    constexpr float kStep = 0.002F;
    EXPECT_NEAR((lossAfter(kStep) - lossAfter(-kStep)) / (2 * kStep), length, 0.05 * length)
        << name;
  };
  expectSlope("shapes", gradient.shapes);
  expectSlope("depths", gradient.depths);
  expectSlope("margins", gradient.margins);
  expectSlope("carry", gradient.carry);
  expectSlope("first", gradient.first);
  expectSlope("firstBias", gradient.firstBias);
  expectSlope("second", gradient.second);
  expectSlope("outputs", gradient.outputs);
  expectSlope("context", gradient.context);
}

TEST(GravityTrainer, TheLabelsThatAreProvedAreTheSolvers) {
  const GravitySet set;
  Engine solver(smallOptions());
  Limits weak;
  weak.goal = Goal::kOutcome;
  GameState state(set.game);
  for (const Square square : set.sample.opening) state.play(cellOf(square));
  int proved = 0;
  for (const SampleGame::Turn& turn : set.sample.turns) {
    if (turn.front().isProved) {
      const Verdict verdict = solver.search(state, weak).verdict;
      EXPECT_EQ(verdict.isWin(), turn.front().points > 0);
      EXPECT_EQ(verdict.isLoss(), turn.front().points < 0);
      ++proved;
    }
    state.play(cellOf(turn.front().move));
  }
  EXPECT_GE(proved, 3);
}

TEST(GravityTrainer, LearnsInTheLoopAndTakesNoOtherGame) {
  const ScratchFolder folder;
  const Finished loop =
      runKinrow({"learn", folder.path("run"), "--game", "connect4:9x7", "--games", "4", "--nodes",
                 "100", "--test-games", "2", "--test-nodes", "50", "--generations", "1"});
  EXPECT_THAT(loop.out, HasSubstr("the best is generation")) << loop.err;
  EXPECT_EQ(Weights::load(folder.path("run/0001/weights.net")).architecture(), "gravity");

  const auto refusalOf = [&](const std::string& samples, const std::string& architecture) {
    return runKinrow(
               {"train", samples, "--architecture", architecture, "--out", folder.path("net")})
        .err;
  };
  EXPECT_THAT(refusalOf(folder.path("run/0001/connect4-0-1of1.samples"), "small"),
              HasSubstr("small is for games without gravity"));
  EXPECT_THAT(refusalOf(sourcePath("tests/fixtures/version2.samples"), "gravity"),
              HasSubstr("gravity is for games with gravity"));
}

}  // namespace
}  // namespace kinrow::test
