#pragma once

#include <span>

#include "engine/board/pattern_board.h"
#include "engine/board/rated_move.h"
#include "engine/eval/weights.h"
#include "engine/platform/instruction_set.h"

namespace kinrow {

/// The clipped cells summed over the board: x's channels, then o's. The sums may wrap around.
struct alignas(64) FeatureSums : std::array<int16_t, kFeatures> {};

/// A layer over the features, with each pair of inputs side by side as the processor wants them.
template <int kOutputs>
struct alignas(64) Layer {
  std::array<std::array<int16_t, size_t{2} * kOutputs>, kFeatures / 2> pairs;
  std::array<int32_t, kOutputs> bias;
};

/// Weights laid out for the vector kernels. It never changes, so threads share one.
struct Network {
  /// What is used when one side is to move.
  struct Head {
    Layer<kHiddenUnits> hidden;
    Layer<kPolicyChannels> context;
    alignas(64) std::array<int32_t, kHiddenUnits> output;
    alignas(64) std::array<std::array<std::array<int16_t, kPolicyChannels>, 256>, 2> policyRows;

    /// By the difference between two squares, plus kSquareCount.
    std::array<std::array<int16_t, size_t{2} * kSquareCount>, 2> nearRecentMove;
    int32_t outputBias;
  };

  struct Kernels {
    static Kernels of(InstructionSet instructions);

    /// Applies what a move changed.
    void (*accumulate)(const Network&, const FeatureSums& before,
                       std::span<const PatternBoard::Change>, FeatureSums& after);

    /// The logit of winning, times kWeightUnit squared.
    int32_t (*logit)(const Head&, const FeatureSums&);

    /// Rates moves that have no rating yet by their priors.
    void (*rate)(const Head&, const FeatureSums&, const PatternBoard&, RecentMoves, MoveList&);
  };

  Network(const Weights& weights, InstructionSet instructions);

  std::array<std::array<FeatureSums, 256>, 2> valueRows{};
  std::array<Head, 2> heads{};
  Kernels kernels;
};

}  // namespace kinrow
