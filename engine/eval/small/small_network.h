#pragma once

#include <span>

#include "engine/eval/dense_layer.h"
#include "engine/eval/small/small_weights.h"
#include "engine/platform/instruction_set.h"

namespace kinrow::small {

class SmallEvaluator;

/// The clipped cells summed over the board: x's channels, then o's. The sums may wrap around.
struct alignas(64) Accumulator : std::array<int16_t, kFeatures> {};

/// A layer over the features.
template <int kOutputs>
struct Layer {
  DenseLayer<kFeatures, kOutputs> weights;
  LayerSums<kOutputs> bias;
};

/// Weights laid out for the vector kernels. It never changes, so threads share one.
struct Network {
  using Evaluator = SmallEvaluator;

  /// What is used when one side is to move.
  struct Head {
    Layer<kHiddenUnits> hidden;
    Layer<kPolicyChannels> context;
    alignas(64) std::array<int32_t, kHiddenUnits> output;
    alignas(64) std::array<std::array<std::array<int16_t, kPolicyChannels>, 256>, 2> policyRows;
    NearnessPriors nearness;
    int32_t outputBias;
  };

  struct Kernels {
    static Kernels of(InstructionSet instructions);

    /// Applies what a move changed.
    void (*accumulate)(const Network&, const Accumulator& before,
                       std::span<const PatternBoard::Change>, Accumulator& after);

    /// The logit of winning, times kWeightUnit squared.
    int32_t (*logit)(const Head&, const Accumulator&);

    /// Rates moves that have no rating yet by their priors.
    void (*rate)(const Head&, const Accumulator&, const PatternBoard&, RecentMoves, MoveList&);
  };

  Network(const Weights& weights, InstructionSet instructions);

  std::array<std::array<Accumulator, 256>, 2> valueRows{};
  std::array<Head, 2> heads{};
  Kernels kernels;
};

}  // namespace kinrow::small
