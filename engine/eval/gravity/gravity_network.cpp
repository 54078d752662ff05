#include "engine/eval/gravity/gravity_network.h"

namespace kinrow::gravity {
namespace {

template <int kInputs, int kOutputs>
void layOutLayer(DenseLayer<kInputs, kOutputs>& layer, const auto& matrix) {
  for (int input = 0; input < kInputs; ++input) {
    for (int output = 0; output < kOutputs; ++output) {
      layer.weight(input, output) = matrix[input][output];
    }
  }
}

template <class Row>
void copyScaled(const auto& weights, int scale, Row& row) {
  std::ranges::transform(weights, row.begin(), [&](int weight) {
    return static_cast<typename Row::value_type>(weight * scale);
  });
}

}  // namespace

Network::Network(const Weights& weights, InstructionSet instructions)
    : kernels(Kernels::of(instructions)) {
  for (int parity = 0; parity < kParities; ++parity) {
    for (int kind = 0; kind < kLineKinds; ++kind) {
      const auto& rows = weights.shapes[parity][kind];
      for (int pair = 0; pair < 256; ++pair) {
        std::ranges::transform(rows[pair % 16], rows[16 + pair / 16],
                               pairs[parity][kind][pair].begin(), std::plus<int16_t>());
      }
    }
    for (int depth = 0; depth < kDepths; ++depth) {
      copyScaled(weights.depths[parity][depth], 1, depths[parity][depth]);
    }
  }
  for (int margin = 0; margin < kMargins; ++margin) {
    copyScaled(weights.margins[margin], 1, margins[margin]);
  }
  copyScaled(weights.carry, kCarryScale, carry);

  layOutLayer(first, weights.first);
  for (int odd = 0; odd < 2; ++odd) {
    for (int room = 0; room < kRooms; ++room) {
      copyScaled(weights.firstBias[odd][room], kWeightUnit, firstBias[odd][room]);
    }
  }
  layOutLayer(second, weights.second);
  copyScaled(weights.secondBias, kWeightUnit, secondBias);
  for (const Output output : {kValue, kDraw})
    copyScaled(weights.outputs[output], 1, outputs[output]);
  copyScaled(weights.outputBias, kWeightUnit, outputBias);
  layOutLayer(context, weights.context);
  copyScaled(weights.contextBias, kWeightUnit, contextBias);
}

}  // namespace kinrow::gravity
