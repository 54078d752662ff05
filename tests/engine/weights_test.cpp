#include <gmock/gmock.h>

#include "engine/base/sealed_file.h"
#include "engine/eval/network.h"
#include "tests/engine/helpers.h"

namespace kinrow::test {
namespace {

std::string weightFixture(int version) {
  return sourcePath("tests/fixtures/version" + std::to_string(version) + ".net");
}

int valueBy(const Weights& weights, const GameState& state) {
  PatternBoard board(state.game());
  board.reset(state.position());
  return std::visit(
      [&]<class Kind>(const Kind& network) {
        typename Kind::Evaluator evaluator(network, board);
        evaluator.reset();
        return evaluator.value();
      },
      *makeNetwork(weights, bestInstructionSet()));
}

TEST(WeightFile, EveryVersionStillLoadsAndMeansTheSame) {
  const GameState state = stateOf("freestyle", "h8 i9 j8 i8 i7 g9 b2");
  for (const auto& [version, architecture, value] :
       {std::tuple(1, "small", 161), {2, "conv16", 173}}) {
    const Weights weights = Weights::load(weightFixture(version));
    EXPECT_EQ(weights.architecture(), architecture);
    EXPECT_TRUE(weights.encode() == readFile(weightFixture(version)));
    EXPECT_EQ(valueBy(weights, state), value);
  }
}

TEST(WeightFile, ADamagedOrForeignOneIsRefusedByName) {
  const auto refusalOf = [](const std::string& bytes) {
    return errorOf([&] { Weights::decode(bytes, "my.net"); });
  };
  for (const int version : {1, 2}) {
    const std::string whole = readFile(weightFixture(version));
    std::string flipped = whole;
    flipped[1000] ^= 1;
    for (const std::string& bytes : {flipped, whole.substr(0, 500), std::string(),
                                     readFile(sourcePath("tests/fixtures/version1.book"))}) {
      EXPECT_THAT(refusalOf(bytes), testing::HasSubstr("'my.net'"));
    }
  }
  const SealedFormat format{"KINROWNN", 2, "", 0};
  EXPECT_THAT(refusalOf(format.seal("mix9 1\n")), testing::ContainsRegex("'my.net'.*'mix9'"));
  EXPECT_THAT(refusalOf(format.seal("conv16 1\nab")), testing::HasSubstr("number of weights"));
}

TEST(WeightFile, TheLargeNetworkPlaysOnlyFiveInARow) {
  for (const char* const game : {"freestyle:9x9", "standard", "renju", "caro", "mnk:26x26:5"}) {
    EXPECT_NE(Weights::embeddedFor(Game::parse(game)).architecture(), "small") << game;
  }
  for (const char* const game : {"tictactoe", "mnk:19x19:6", "standard:9x9:4"}) {
    EXPECT_EQ(Weights::embeddedFor(Game::parse(game)).architecture(), "small") << game;
  }
  Options options = smallOptions();
  options.weightsFile = weightFixture(2);
  Engine engine(options);
  EXPECT_THAT(errorOf([&] { engine.search(stateOf("mnk:19x19:6", "j10"), nodeLimit(100)); }),
              testing::ContainsRegex("version2.net'.*five in a row"));
  EXPECT_TRUE(engine.search(stateOf("freestyle", "h8"), nodeLimit(100)).bestMove());
}

}  // namespace
}  // namespace kinrow::test
