#include "engine/eval/small/small_network.h"

namespace kinrow::small {
namespace {

template <int kOutputs, class Matrix, class Bias>
void layOut(Layer<kOutputs>& layer, Side side, const Matrix& matrix, const Bias& bias) {
  for (int output = 0; output < kOutputs; ++output) {
    layer.bias[output] = bias[output] * kWeightUnit;
    for (int input = 0; input < kFeatures; ++input) {
      const int ownFirst = (input + side * kChannels) % kFeatures;
      layer.weights.weight(input, output) = matrix[ownFirst][output];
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
    head.nearness = NearnessPriors(own.nearRecentMove, kWeightShift);
  }
}

}  // namespace kinrow::small
