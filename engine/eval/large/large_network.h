#pragma once

#include <vector>

#include "engine/eval/dense_layer.h"
#include "engine/eval/large/large_weights.h"
#include "engine/platform/instruction_set.h"

namespace kinrow::large {

class Accumulator;
class LargeEvaluator;
struct GraphState;

/// x's channels, then o's.
struct alignas(64) Lanes : std::array<int16_t, kLanes> {};

/// The first hidden layer, from which the value, the chance of a draw and the policy all start.
struct alignas(64) Hidden : std::array<int16_t, kHiddenUnits> {};

/// For each Output, times kUnit squared.
using Logits = std::array<int32_t, kOutputs>;

/// A convolution's outputs have this many bits fewer than its inputs.
constexpr int kConvolutionShift = kPoolingShift;

/// Weights laid out for the vector kernels. It never changes, so threads share one.
struct Network {
  using Evaluator = LargeEvaluator;

  struct Rows {
    std::array<Lanes, kPatterns> patterns;
    Array2d<Lanes, 2, 256> shapes;
    std::array<Lanes, size_t{kThreatKinds} * kThreatKinds> threats;
    std::array<Lanes, 2> stones;
    std::array<Lanes, kTaps> kernel;
  };

  struct Gates {
    std::array<Lanes, 256> shapes;
    std::array<Lanes, kHalfPatterns> halves;
  };

  struct Nodes {
    std::array<Lanes, 256> shapes;
    std::array<Lanes, size_t{kThreatKinds} * kThreatKinds> threats;
    Lanes cell;
  };

  using LinkGates = std::array<Lanes, kLinkKinds>;

  struct Mix {
    DenseLayer<kLanes, kLanes> weights;
    LayerSums<kLanes> bias;
  };

  /// What is used when one side is to move.
  struct Layers {
    Array2d<DenseLayer<kLanes, kRegionUnits>, kMostTowers, kRegionKinds> regions;
    std::array<LayerSums<kRegionUnits>, kRegionKinds> regionBias;
    std::array<DenseLayer<kLanes, kHiddenUnits>, kMostTowers> board;
    std::array<Mix, kMostGraphLayers> mixes;
    DenseLayer<kLanes, kHiddenUnits> nodeTotals;
    DenseLayer<kLanes, kHiddenUnits> nodePeaks;
    DenseLayer<kHeadInputs, kHiddenUnits> first;
    LayerSums<kHiddenUnits> firstBias;
    DenseLayer<kHiddenUnits, kHiddenUnits> second;
    LayerSums<kHiddenUnits> secondBias;
    DenseLayer<kHiddenUnits, kLanes> context;
    LayerSums<kLanes> contextBias;
    std::array<Hidden, kOutputs> outputs;
    Logits outputBias;
    NearnessPriors nearness;
  };

  struct Kernels {
    static Kernels of(InstructionSet instructions);

    /// Works the accumulator's stale cells and strips out again, then the graph, and then the
    /// hidden layer.
    void (*update)(const Network&, const PatternBoard&, Accumulator&, GraphState&, Hidden&);

    Logits (*logits)(const Layers&, const Hidden&);

    void (*rate)(const Network&, const PatternBoard&, Accumulator&, const Hidden&, RecentMoves,
                 MoveList&);
  };

  Network(const Weights& weights, InstructionSet instructions);

  Architecture architecture;

  /// Each tower's, and then the policy's.
  std::vector<Rows> rows;
  std::array<Layers, 2> layers{};
  Gates gates{};
  Nodes nodes{};
  std::array<LinkGates, kMostGraphLayers> links{};
  Kernels kernels;
};

}  // namespace kinrow::large
