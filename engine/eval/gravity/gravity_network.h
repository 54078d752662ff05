#pragma once

#include "engine/eval/dense_layer.h"
#include "engine/eval/gravity/gravity_weights.h"
#include "engine/platform/instruction_set.h"

namespace kinrow::gravity {

class GravityEvaluator;

struct alignas(64) Channels : std::array<int16_t, kChannels> {};

/// What the value and the priors share.
struct Activations {
  /// Those of each column's playable cell.
  std::array<Channels, kMaxBoardSide> columns;
  alignas(64) std::array<int16_t, kHiddenUnits> first;
};

/// Weights laid out for the vector kernels. It never changes, so threads share one.
struct Network {
  using Evaluator = GravityEvaluator;

  /// The high half of a 16-bit product is the carried part, if both factors are scaled up first.
  static constexpr int kCellScaleShift = 4;
  static constexpr int kCarryScale = 1 << (16 - kWeightShift - kCellScaleShift);

  struct Kernels {
    static Kernels of(InstructionSet instructions);

    void (*readColumns)(const Network&, const PatternBoard&, Activations&);

    /// The output's logit, times kWeightUnit squared.
    int32_t (*logit)(const Network&, const Activations&, Output);

    /// Rates moves that have no rating yet by their priors.
    void (*rate)(const Network&, const Activations&, MoveList&);
  };

  Network(const Weights& weights, InstructionSet instructions);

  /// The two sides' rows added up, for each pair of shapes.
  Array2d<std::array<Channels, 256>, kParities, kLineKinds> pairs;
  Array2d<Channels, kParities, kDepths> depths;
  std::array<Channels, kMargins> margins;
  Channels carry;

  DenseLayer<kChannels, kHiddenUnits> first;
  Array2d<LayerSums<kHiddenUnits>, 2, kRooms> firstBias;
  DenseLayer<kHiddenUnits, kHiddenUnits> second;
  LayerSums<kHiddenUnits> secondBias;
  std::array<LayerSums<kHiddenUnits>, 2> outputs;
  DenseLayer<kHiddenUnits, kChannels> context;
  LayerSums<kChannels> contextBias;
  std::array<int32_t, 2> outputBias;
  Kernels kernels;
};

}  // namespace kinrow::gravity
