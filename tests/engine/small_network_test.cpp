#include "tests/engine/network_twins.h"

namespace kinrow::test {
namespace {

/// The small network in plain loops, straight from the weights and with nothing incremental.
class SmallTwin {
 public:
  SmallTwin(const small::Weights& weights, const PatternBoard& board)
      : own_(weights.sides[board.toMove()]), board_(board) {
    for (int feature = 0; feature < small::kFeatures; ++feature) {
      const Side side = feature < small::kChannels ? board.toMove() : opponent(board.toMove());
      int sum = 0;
      for (int index = 0; index < board.game().cellCount(); ++index) {
        const CellShapes shapes = shapesFor(side, squareOf(board.game().cellAt(index)));
        if (!small::isActive(shapes)) continue;
        sum += std::clamp(sumOf(weights.sides[side].valueRows, shapes, feature % small::kChannels),
                          0, small::kCellLimit);
      }
      features_[feature] = sum % (1 << 16) >> small::kPoolingShift;
    }
  }

  int value() const {
    int64_t logit = own_.outputBias * small::kWeightUnit;
    for (int unit = 0; unit < small::kHiddenUnits; ++unit) {
      logit += own_.output[unit] *
               std::clamp(layer(own_.hidden, own_.hiddenBias, unit), 0, small::kHiddenLimit);
    }
    return std::clamp(static_cast<int>(logit * 200 >> 2 * small::kWeightShift), -kLargestEvaluation,
                      kLargestEvaluation);
  }

  double drawLogit() const { return drawLogitByRoom(board_.game(), board_.empties()); }

  int prior(Square square, RecentMoves recent) const {
    int sum = 0;
    for (int channel = 0; channel < small::kPolicyChannels; ++channel) {
      const int cell = sumOf(own_.policyRows, shapesFor(board_.toMove(), square), channel);
      sum += std::max(cell, 0) * std::clamp(layer(own_.context, own_.contextBias, channel),
                                            -small::kContextLimit, small::kContextLimit);
    }
    sum >>= 2 * small::kWeightShift - kPriorShift;
    for (int age = 0; age < 2; ++age) {
      const int kind = offsetKindOf(cellOf(square) - cellOf(recent[age]));
      sum += own_.nearRecentMove[age][kind] >> (small::kWeightShift - kPriorShift);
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
    int sum = bias[output] * small::kWeightUnit;
    for (int input = 0; input < small::kFeatures; ++input)
      sum += features_[input] * matrix[input][output];
    return sum >> small::kWeightShift;
  }

  const small::SideWeights<int16_t>& own_;
  const PatternBoard& board_;
  std::array<int, small::kFeatures> features_{};
};

TEST(SmallNetwork, EveryKernelAgreesWithThePlainTwin) {
  Random random(6);
  small::Weights::Flat noise;
  for (int16_t& weight : noise) weight = static_cast<int16_t>(random.below(401) - 200);
  const Game six = Game::parse("mnk:19x19:6");
  const auto embedded = std::get<small::Weights>(Weights::embeddedFor(six).values);
  for (const InstructionSet set : runnableInstructionSets()) {
    expectTwinsAgree<small::Network, SmallTwin>(embedded, six, set);
    for (const char* const game : {"renju", "freestyle:26x11"}) {
      expectTwinsAgree<small::Network, SmallTwin>(std::bit_cast<small::Weights>(noise),
                                                  Game::parse(game), set);
    }
  }
}

}  // namespace
}  // namespace kinrow::test
