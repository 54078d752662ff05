#include <numeric>

#include <gmock/gmock.h>

#include "engine/board/drops.h"
#include "tests/engine/network_twins.h"

namespace kinrow::test {
namespace {

/// The gravity network in plain loops, straight from the weights.
class GravityTwin {
 public:
  GravityTwin(const gravity::Weights& weights, const PatternBoard& board)
      : weights_(weights), board_(board) {
    Units features{};
    for (int channel = 0; channel < gravity::kChannels; ++channel) {
      for (int column = 0; column < board.game().width(); ++column) {
        features[channel] += channelOf(column, channel);
      }
      features[channel] >>= gravity::kPoolingShift;
    }
    const auto& bias = weights.firstBias[board.empties() % 2][gravity::roomOf(board.empties())];
    first_ = layer(weights.first, bias, features, 0);
  }

  int value() const { return pointsOfLogit(logit(gravity::kValue), 2 * gravity::kWeightShift); }
  double drawLogit() const { return std::ldexp(logit(gravity::kDraw), -2 * gravity::kWeightShift); }

  int prior(Square square, RecentMoves /*recent*/) const {
    const Units context =
        layer(weights_.context, weights_.contextBias, first_, -gravity::kHiddenLimit);
    int64_t sum = 0;
    for (int channel = 0; channel < gravity::kChannels; ++channel) {
      sum += context[channel] * channelOf(cellOf(square).column, channel);
    }
    return static_cast<int>(sum >> (2 * gravity::kWeightShift - kPriorShift));
  }

 private:
  using Units = std::array<int64_t, gravity::kHiddenUnits>;

  int channelOf(int column, int channel) const {
    const Game& game = board_.game();
    int state = 0;
    for (int row = game.height() - 1; row >= 0 && board_.isEmpty(squareOf({column, row})); --row) {
      int below = 0;
      while (below < row && board_.isEmpty(squareOf({column, row - 1 - below}))) ++below;
      const int parity = gravity::parityOf(board_.empties(), game.height() - 1 - row);
      int sum = (state * weights_.carry[channel] >> gravity::kWeightShift) +
                weights_.depths[parity][gravity::depthClassOf(below)][channel] +
                weights_.margins[gravity::marginOf(column, game.width())][channel];
      for (int direction = 0; direction < 4; ++direction) {
        const int kind = (below == 0 ? gravity::kPlayableLines : gravity::kHigherLines)[direction];
        if (kind < 0) continue;
        const auto shapeOf = [&](Side side) {
          return static_cast<int>(board_.shape(side, squareOf({column, row}), direction));
        };
        sum += weights_.shapes[parity][kind][shapeOf(board_.toMove())][channel] +
               weights_.shapes[parity][kind][16 + shapeOf(opponent(board_.toMove()))][channel];
      }
      state = std::clamp(sum, 0, gravity::kCellLimit);
    }
    return state;
  }

  static Units layer(const auto& matrix, const auto& bias, const Units& inputs, int64_t least) {
    Units units{};
    for (size_t unit = 0; unit < units.size(); ++unit) {
      int64_t sum = bias[unit] * gravity::kWeightUnit;
      for (size_t at = 0; at < inputs.size(); ++at) sum += inputs[at] * matrix[at][unit];
      units[unit] = std::clamp<int64_t>(sum >> gravity::kWeightShift, least, gravity::kHiddenLimit);
    }
    return units;
  }

  int64_t logit(gravity::Output output) const {
    const Units second = layer(weights_.second, weights_.secondBias, first_, 0);
    return std::inner_product(second.begin(), second.end(), weights_.outputs[output].begin(),
                              int64_t{weights_.outputBias[output]} * gravity::kWeightUnit);
  }

  const gravity::Weights& weights_;
  const PatternBoard& board_;
  Units first_{};
};

gravity::Weights embeddedGravity(const Game& game) {
  return std::get<gravity::Weights>(Weights::embeddedFor(game).values);
}

TEST(GravityNetwork, EveryKernelAgreesWithThePlainTwin) {
  Random random(9);
  gravity::Weights::Flat noise;
  for (int16_t& weight : noise) weight = static_cast<int16_t>(random.below(601) - 300);
  gravity::Weights::Flat largest;
  largest.fill(gravity::kWeightLimit);
  for (const InstructionSet set : runnableInstructionSets()) {
    for (const char* const spec : {"connect4:9x7", "connect4:4x3:3", "connect4:26x26:6"}) {
      const Game game = Game::parse(spec);
      for (const auto& weights : {embeddedGravity(game), std::bit_cast<gravity::Weights>(noise),
                                  std::bit_cast<gravity::Weights>(largest)}) {
        expectTwinsAgree<gravity::Network, GravityTwin>(weights, game, set);
      }
    }
  }
}

TEST(GravityNetwork, OpensNearTheCentre) {
  const Report report =
      Engine(smallOptions()).search(stateOf("connect4:9x7", "startpos"), nodeLimit(100'000));
  EXPECT_NEAR(report.bestMove()->column, 4, 1);
}

TEST(GravityNetwork, MostlyNamesTheWinnerWithoutASearch) {
  const Game game = Game::parse("connect4:6x6");
  const auto network =
      std::make_unique<gravity::Network>(embeddedGravity(game), bestInstructionSet());
  PatternBoard board(game);
  gravity::GravityEvaluator evaluator(*network, board);
  Engine solver(smallOptions());
  Limits weak;
  weak.goal = Goal::kOutcome;
  Random random(4);
  int right = 0;
  for (int decided = 0; decided < 100;) {
    GameState state(game);
    while (!state.isOver() && state.moves().size() < 18)
      state.play(random.pick(state.legalMoves()));
    board.reset(state.position());
    if (state.isOver() || assessDrops(board).kind != Situation::kQuiet) continue;
    const Verdict verdict = solver.search(state, weak).verdict;
    if (verdict.isDraw()) continue;
    ++decided;
    right += (evaluator.value() > 0) == verdict.isWin() ? 1 : 0;
  }
  EXPECT_GT(right, 75);
}

TEST(GravityNetwork, TheWeightsOfTheOtherKindAreIgnoredOrRefused) {
  Options options = smallOptions();
  const auto scoreOf = [&](const GameState& state) {
    return Engine(options).search(state, nodeLimit(500)).lines.front().score.points;
  };
  const GameState state = stateOf("connect4:9x7", "554");
  const int embedded = scoreOf(state);
  options.weightsFile = sourcePath("tests/fixtures/version1.net");
  EXPECT_EQ(scoreOf(state), embedded);
  options.weightsFile = sourcePath("tests/fixtures/version2-gravity.net");
  EXPECT_NE(scoreOf(state), embedded);
  EXPECT_THAT(errorOf([&] { scoreOf(stateOf("caro", "h8")); }),
              testing::ContainsRegex("gravity.net' are for games with gravity, not for caro"));
}

}  // namespace
}  // namespace kinrow::test
