#include "engine/eval/large/large_network.h"

namespace kinrow::large {
namespace {

/// A weight that the kernels multiply a sum of cells by, in Q15.
int16_t factorOf(int16_t weight) {
  return static_cast<int16_t>(weight * (1 << (15 - kShift - kConvolutionShift)));
}

using Channels = std::array<int16_t, kChannels>;

/// Fills in the channels of one side's view.
void put(Lanes& lanes, Side side, const Channels& row) {
  std::ranges::copy(row, &lanes[side * kChannels]);
}

void putFactors(Lanes& lanes, Side side, const Channels& row) {
  std::ranges::transform(row, &lanes[side * kChannels], factorOf);
}

void layOutShapes(std::span<Lanes> lanes, Side side, std::span<const Channels> rows) {
  for (int pair = 0; pair < 256; ++pair) put(lanes[pair], side, rows[seenBy(side, pair)]);
}

void layOutThreats(std::span<Lanes> lanes, Side side, std::span<const Channels> rows) {
  for (int pair = 0; pair < kThreatKinds * kThreatKinds; ++pair) {
    const std::array threats{Threat(pair / kThreatKinds), Threat(pair % kThreatKinds)};
    put(lanes[pair], side, rows[threatPairOf(threats[side], threats[opponent(side)])]);
  }
}

void layOutRows(Network::Rows& rows, Side side, const PatternRows<int16_t>& patterns,
                const Embedding<int16_t>& embedding) {
  const std::array<uint16_t, kPatterns>& numbers = undirectedPatternsFor(side);
  for (int pattern = 0; pattern < kPatterns; ++pattern) {
    put(rows.patterns[pattern], side, patterns[numbers[pattern]]);
  }
  for (int kind = 0; kind < 2; ++kind)
    layOutShapes(rows.shapes[kind], side, embedding.shapes[kind]);
  layOutThreats(rows.threats, side, embedding.threats);
  for (int channel = 0; channel < kChannels; ++channel) {
    const int lane = side * kChannels + channel;
    for (const Side owner : {kX, kO}) {
      rows.stones[owner][lane] =
          std::clamp<int16_t>(embedding.stones[owner == side ? 0 : 1][channel], 0, kCellLimit);
    }
    for (const Tap tap : {kCentre, kOrthogonal, kDiagonal}) {
      rows.kernel[tap][lane] = factorOf(embedding.kernel[tap][channel]);
    }
    rows.kernel[kThreshold][lane] =
        static_cast<int16_t>(embedding.kernel[kThreshold][channel] >> kConvolutionShift);
  }
}

void layOutGates(Network::Gates& gates, Side side, const RayGates<int16_t>& weights) {
  for (int pair = 0; pair < 256; ++pair)
    putFactors(gates.shapes[pair], side, weights.shapes[seenBy(side, pair)]);
  for (int half = 0; half < kHalfPatterns; ++half) {
    putFactors(gates.halves[half], side, weights.halves[halvesFor(side)[half]]);
  }
}

/// The weights have the mover's channels first, but lanes have x's. The two numbers turn the
/// inputs and the outputs round by that much.
template <int kInputs, int kColumns, class Matrix>
void layOutLayer(DenseLayer<kInputs, kColumns>& layer, const Matrix& matrix, int inputTurn = 0,
                 int outputTurn = 0) {
  for (int input = 0; input < kInputs; ++input) {
    for (int output = 0; output < kColumns; ++output) {
      layer.weight(input, output) =
          matrix[(input + inputTurn) % kInputs][(output + outputTurn) % kColumns];
    }
  }
}

template <int kColumns, class Bias>
void layOutBias(LayerSums<kColumns>& sums, const Bias& bias, int turn = 0) {
  for (int output = 0; output < kColumns; ++output) {
    sums[output] = bias[(output + turn) % kColumns] * kUnit;
  }
}

void layOutLayers(Network::Layers& layers, const Weights& weights, Side side) {
  const int turn = side * kChannels;
  const Head<int16_t>& head = weights.head(side);
  for (int tower = 0; tower < weights.architecture().towers; ++tower) {
    const Pooling<int16_t>& pooling = weights.pooling(side, tower);
    for (int kind = 0; kind < kRegionKinds; ++kind) {
      layOutLayer(layers.regions[tower][kind], pooling.regions[kind], turn);
    }
    layOutLayer(layers.board[tower], pooling.board, turn);
  }
  for (int kind = 0; kind < kRegionKinds; ++kind) {
    layOutBias(layers.regionBias[kind], head.regionBias[kind]);
  }
  layOutLayer(layers.first, head.first);
  layOutBias(layers.firstBias, head.firstBias);
  layOutLayer(layers.second, head.second);
  layOutBias(layers.secondBias, head.secondBias);
  layOutLayer(layers.context, head.context, 0, turn);
  layOutBias(layers.contextBias, head.contextBias, turn);
  const auto layOutPair = [&](Output first, const auto& part) {
    for (int output = 0; output < 2; ++output) {
      std::ranges::copy(part.outputs[output], layers.outputs[first + output].begin());
      layers.outputBias[first + output] = part.outputBias[output] * kUnit;
    }
  };
  layOutPair(kValue, head);
  if (weights.architecture().hasRisks) layOutPair(kUpside, weights.riskHead(side));
  layers.nearness = NearnessPriors(head.nearRecentMove, kShift);
}

void layOutGraph(Network& network, const Weights& weights, Side side) {
  const int turn = side * kChannels;
  const GraphEnds<int16_t>& ends = weights.graphEnds(side);
  layOutShapes(network.nodes.shapes, side, ends.shapes);
  layOutThreats(network.nodes.threats, side, ends.threats);
  putFactors(network.nodes.cell, side, ends.cell);
  Network::Layers& layers = network.layers[side];
  for (int index = 0; index < weights.architecture().graphLayers; ++index) {
    const GraphLayer<int16_t>& layer = weights.graphLayer(side, index);
    for (int kind = 0; kind < kLinkKinds; ++kind) {
      putFactors(network.links[index][kind], side, layer.links[linkSeenBy(side, kind)]);
    }
    layOutLayer(layers.mixes[index].weights, layer.mix, turn, turn);
    layOutBias(layers.mixes[index].bias, layer.bias, turn);
  }
  layOutLayer(layers.nodeTotals, ends.totals, turn);
  layOutLayer(layers.nodePeaks, ends.peaks, turn);
}

}  // namespace

Network::Network(const Weights& weights, InstructionSet instructions)
    : architecture(weights.architecture()),
      rows(weights.policyIndex() + 1),
      kernels(Kernels::of(instructions)) {
  for (const Side side : {kX, kO}) {
    for (int index = 0; index <= weights.policyIndex(); ++index) {
      layOutRows(rows[index], side, weights.patterns(index), weights.embedding(side, index));
    }
    if (architecture.hasRays) layOutGates(gates, side, weights.rayGates(side));
    if (architecture.graphLayers > 0) layOutGraph(*this, weights, side);
    layOutLayers(layers[side], weights, side);
  }
}

}  // namespace kinrow::large
