#include <gtest/gtest.h>

#include "engine/eval/evaluator.h"
#include "tests/engine/helpers.h"

namespace kinrow::test {
namespace {

/// The network in plain loops, straight from the weights and with nothing incremental.
class PlainNetwork {
 public:
  PlainNetwork(const Weights& weights, const PatternBoard& board)
      : own_(weights.sides[board.toMove()]), board_(board) {
    for (int feature = 0; feature < kFeatures; ++feature) {
      const Side side = feature < kChannels ? board.toMove() : opponent(board.toMove());
      int sum = 0;
      for (int index = 0; index < board.game().cellCount(); ++index) {
        const CellShapes shapes = shapesFor(side, squareOf(board.game().cellAt(index)));
        if (!isLively(shapes)) continue;
        sum += std::clamp(sumOf(weights.sides[side].valueRows, shapes, feature % kChannels), 0,
                          kCellLimit);
      }
      features_[feature] = sum % (1 << 16) >> kPoolingShift;
    }
  }

  int value() const {
    int64_t logit = own_.outputBias * kWeightUnit;
    for (int unit = 0; unit < kHiddenUnits; ++unit) {
      logit += own_.output[unit] *
               std::clamp(layer(own_.hidden, own_.hiddenBias, unit), 0, kHiddenLimit);
    }
    return std::clamp(static_cast<int>(logit * 200 >> 2 * kWeightShift), -kLargestEvaluation,
                      kLargestEvaluation);
  }

  int prior(Square square, RecentMoves recent) const {
    int sum = 0;
    for (int channel = 0; channel < kPolicyChannels; ++channel) {
      const int cell = sumOf(own_.policyRows, shapesFor(board_.toMove(), square), channel);
      sum += std::max(cell, 0) * std::clamp(layer(own_.context, own_.contextBias, channel),
                                            -kContextLimit, kContextLimit);
    }
    sum >>= 2 * kWeightShift - kPriorShift;
    for (int age = 0; age < 2; ++age) {
      const int kind = offsetKindOf(cellOf(square) - cellOf(recent[age]));
      sum += own_.nearRecentMove[age][kind] >> (kWeightShift - kPriorShift);
    }
    return sum;
  }

 private:
  CellShapes shapesFor(Side side, Square square) const {
    return side == kX ? board_.shapes(square) : exchangeSides(board_.shapes(square));
  }

  template <class Rows>
  static int sumOf(const Rows& rows, CellShapes shapes, int channel) {
    int sum = 0;
    for (int direction = 0; direction < 4; ++direction) {
      const ShapePair pair = pairIn(shapes, direction);
      if (pair != 0) sum += rows[lineKindOf(direction)][pair][channel];
    }
    return sum;
  }

  template <class Matrix, class Bias>
  int layer(const Matrix& matrix, const Bias& bias, int output) const {
    int sum = bias[output] * kWeightUnit;
    for (int input = 0; input < kFeatures; ++input) sum += features_[input] * matrix[input][output];
    return sum >> kWeightShift;
  }

  const SideWeights<int16_t>& own_;
  const PatternBoard& board_;
  std::array<int, kFeatures> features_{};
};

void expectTwinsAgree(const Weights& weights, const Game& game, InstructionSet set) {
  const auto network = std::make_unique<Network>(weights, set);
  Random random(5);
  GameState state(game);
  PatternBoard board(game);
  Evaluator evaluator(*network, board);
  board.reset(state.position());
  evaluator.reset();
  for (int step = 0; step < 60; ++step) {
    const Cell move = crowdedMove(state, random);
    state.play(move);
    board.play(squareOf(move));
    if (step % 3 != 0) {
      const PlainNetwork plain(weights, board);
      ASSERT_EQ(evaluator.value(), plain.value()) << toString(set);
      const RecentMoves recent{squareOf(move), squareOf(state.moves().front())};
      const Square square = squareOf(crowdedMove(state, random));
      MoveList moves;
      moves.push(square);
      evaluator.rate(moves, recent);
      ASSERT_EQ(moves[0], rated(square, plain.prior(square, recent))) << toString(set);
    }
    if (state.isOver() || random.below(4) == 0) {
      state.undo();
      board.undo();
      evaluator.rewind();
    }
  }
}

TEST(Network, EveryKernelAgreesWithThePlainTwin) {
  Random random(6);
  Weights::Flat noise;
  for (int16_t& weight : noise) weight = static_cast<int16_t>(random.below(401) - 200);
  for (const InstructionSet set : runnableInstructionSets()) {
    const Game renju = Game::parse("renju");
    expectTwinsAgree(Weights::embeddedFor(renju), renju, set);
    expectTwinsAgree(std::bit_cast<Weights>(noise), Game::parse("freestyle:26x11"), set);
  }
}

TEST(Network, TheFirstFormatStillLoads) {
  const std::string path = sourcePath("tests/fixtures/version1.net");
  EXPECT_EQ(Weights::load(path).encode(), readFile(path));
}

TEST(Network, ADamagedFileIsRefusedByName) {
  const std::string whole = readFile(sourcePath("tests/fixtures/version1.net"));
  std::string flipped = whole;
  flipped[1000] ^= 1;
  for (const std::string& bytes : {flipped, whole.substr(0, 500), std::string()}) {
    EXPECT_NE(errorOf([&] { Weights::decode(bytes, "my.net"); }).find("'my.net'"),
              std::string::npos);
  }
}

}  // namespace
}  // namespace kinrow::test
