#include "engine/eval/network.h"

namespace kinrow {
namespace {

ShapePair seenBy(Side side, int pair) {
  return side == kX ? pair : exchangeSides(pair);
}

template <int kOutputs, class Matrix, class Bias>
void layOut(Layer<kOutputs>& layer, Side side, const Matrix& matrix, const Bias& bias) {
  for (int output = 0; output < kOutputs; ++output) {
    layer.bias[output] = bias[output] * kWeightUnit;
    for (int input = 0; input < kFeatures; ++input) {
      const int ownFirst = (input + side * kChannels) % kFeatures;
      layer.pairs[input / 2][2 * output + input % 2] = matrix[ownFirst][output];
    }
  }
}

void layOutNearness(Network::Head& head, const SideWeights<int16_t>& weights) {
  for (int age = 0; age < 2; ++age) {
    const auto prior = [&](int kind) {
      return static_cast<int16_t>(weights.nearRecentMove[age][kind] >>
                                  (kWeightShift - kPriorShift));
    };
    head.nearRecentMove[age].fill(prior(0));
    for (int row = -kNearReach; row <= kNearReach; ++row) {
      for (int column = -kNearReach; column <= kNearReach; ++column) {
        head.nearRecentMove[age][kSquareCount + squareOf({column, row})] =
            prior(offsetKindOf({column, row}));
      }
    }
  }
}

}  // namespace

Network::Network(const Weights& weights, InstructionSet instructions)
    : kernels(Kernels::of(instructions)) {
  for (const Side side : {kX, kO}) {
    const SideWeights<int16_t>& own = weights.sides[side];
    Head& head = heads[side];
    for (int kind = 0; kind < 2; ++kind) {
      // Pair 0 keeps its zeros, so a cell without shapes adds nothing.
      for (int pair = 1; pair < 256; ++pair) {
        std::ranges::copy(own.valueRows[kind][seenBy(side, pair)],
                          &valueRows[kind][pair][side == kX ? 0 : kChannels]);
        head.policyRows[kind][pair] = own.policyRows[kind][seenBy(side, pair)];
      }
    }
    layOut(head.hidden, side, own.hidden, own.hiddenBias);
    layOut(head.context, side, own.context, own.contextBias);
    std::ranges::copy(own.output, head.output.begin());
    head.outputBias = own.outputBias * kWeightUnit;
    layOutNearness(head, own);
  }
}

}  // namespace kinrow
