#include "engine/eval/large/accumulator.h"
#include "engine/eval/large/graph_state.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/eval/large/large_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/eval/large/graph_kernels-inl.h"
#include "engine/platform/kernel_choice.h"

HWY_BEFORE_NAMESPACE();
namespace kinrow::HWY_NAMESPACE {
namespace {

using namespace large_kernels;

/// Extreme weights may overflow it, and must then wrap as on every other instruction set. GCC ends
/// the sum of a 512-bit vector with a signed addition, so that is halved first.
HWY_INLINE int32_t wrappingSum(hn::Vec<decltype(kWide)> lanes, int32_t bias) {
#if HWY_TARGET <= HWY_AVX3
  constexpr hn::Half<hn::Repartition<int32_t, decltype(kShort)>> kTag;
  const auto parts = hn::LowerHalf(lanes) + hn::UpperHalf(kTag, lanes);
#else
  constexpr auto kTag = kWide;
  const auto parts = lanes;
#endif
  return hn::GetLane(hn::SumOfLanes(kTag, parts) + hn::Set(kTag, bias));
}

HWY_INLINE void copy(const Lanes& from, Lanes& to) {
  for (int at = 0; at < kLanes; at += kStep) store(load(from, at), to, at);
}

HWY_INLINE void save(Lanes& lanes, Accumulator::Log& log) {
  *log.places++ = &lanes;
  copy(lanes, *log.values++);
}

HWY_INLINE void restore(const Accumulator::Log& log) {
  for (size_t entry = log.undone; entry-- > 0;) copy(log.values[entry], *log.places[entry]);
}

/// What picks an empty cell's rows.
struct CellInputs {
  CellInputs(const PatternBoard& board, const Accumulator& accumulator, Square square)
      : patterns(accumulator.patterns().of(square)),
        shapes(board.shapes(square)),
        threats(threatPairOf(board.threat(kX, square), board.threat(kO, square))) {}

  CellPatterns patterns;
  CellShapes shapes;
  int threats;
};

HWY_INLINE Vector embed(const Network::Rows& rows, const CellInputs& cell, int at) {
  const auto line = [&](int direction) HWY_ATTR {
    return load(rows.patterns[patternIn(cell.patterns, direction)], at) +
           load(rows.shapes[lineKindOf(direction)][pairIn(cell.shapes, direction)], at);
  };
  return (line(0) + line(1)) + (line(2) + line(3)) + load(rows.threats[cell.threats], at);
}

template <int kTowers>
HWY_INLINE void updateCells(const Network& network, const PatternBoard& board,
                            Accumulator& accumulator, Accumulator::Log& log) {
  const Network::Rows* const rows = network.rows.data();
  Lanes* cells[kTowers];
  for (int tower = 0; tower < kTowers; ++tower) cells[tower] = accumulator.cells(tower);
  for (const Square square : accumulator.staleCells()) {
    const CellInputs inputs(board, accumulator, square);
    const int index = accumulator.layout().indexOf(square);
    // Cells far from all stones stay zero, which is why one network serves every size of board.
    const Vector ceiling = hn::Set(kShort, accumulator.patterns().seesStone(square) * kCellLimit);
    for (int tower = 0; tower < kTowers; ++tower) {
      Lanes& cell = cells[tower][index];
      save(cell, log);
      for (int at = 0; at < kLanes; at += kStep) {
        const Vector sum = embed(rows[tower], inputs, at);
        store(hn::Clamp(sum, hn::Zero(kShort), ceiling), cell, at);
      }
    }
  }
  for (const auto& [square, side] : accumulator.newStones()) {
    for (int tower = 0; tower < kTowers; ++tower) {
      Lanes& cell = cells[tower][accumulator.layout().indexOf(square)];
      save(cell, log);
      copy(rows[tower].stones[side], cell);
    }
  }
}

/// Some lanes of a convolution's weights, in registers.
struct Kernel {
  HWY_INLINE Kernel(const Network::Rows& rows, int at)
      : centre(load(rows.kernel[kCentre], at)),
        orthogonal(load(rows.kernel[kOrthogonal], at)),
        diagonal(load(rows.kernel[kDiagonal], at)),
        threshold(load(rows.kernel[kThreshold], at)) {}

  HWY_INLINE Vector apply(Vector cell, Vector orthogonalSum, Vector diagonalSum) const {
    return hn::MulFixedPoint15(cell, centre) + hn::MulFixedPoint15(orthogonalSum, orthogonal) +
           (hn::MulFixedPoint15(diagonalSum, diagonal) - threshold);
  }

  Vector centre;
  Vector orthogonal;
  Vector diagonal;
  Vector threshold;
};

/// The sum of the cells above and below.
HWY_INLINE Vector flanksOf(const Lanes* cell, int rowStep, int at) {
  return load(cell[-rowStep], at) + load(cell[rowStep], at);
}

/// Slides along the strip, so that each column is loaded once.
HWY_INLINE Vector sumConvolved(const Kernel& kernel, const Lanes* cell, int width, int rowStep,
                               int at) {
  Vector left = load(cell[-1], at);
  Vector leftFlanks = flanksOf(cell - 1, rowStep, at);
  Vector middle = load(*cell, at);
  Vector flanks = flanksOf(cell, rowStep, at);
  Vector sum = hn::Zero(kShort);
  for (int column = 1; column <= width; ++column) {
    const Vector right = load(cell[column], at);
    const Vector rightFlanks = flanksOf(cell + column, rowStep, at);
    const Vector output = kernel.apply(middle, left + right + flanks, leftFlanks + rightFlanks);
    sum = hn::SaturatedAdd(sum, hn::Max(output, hn::Zero(kShort)));
    // Not std::exchange: unless inlined, it would return a vector by another target's convention.
    left = middle;
    middle = right;
    leftFlanks = flanks;
    flanks = rightFlanks;
  }
  return sum;
}

HWY_INLINE Vector sumPlain(const Lanes* cell, int width, int at) {
  Vector sum = hn::Zero(kShort);
  for (int column = 0; column < width; ++column) {
    sum += hn::ShiftRight<kConvolutionShift>(load(cell[column], at));
  }
  return sum;
}

/// kWidth is that of every strip, or 0 for any. Known, it unrolls the loops.
template <int kWidth>
HWY_INLINE void updateStrips(const Network& network, const Game& game, int tower,
                             Accumulator& accumulator, Accumulator::Log& log) {
  const std::array<int, 4> thirds = thirdsOf(game.width());
  const int rowStep = accumulator.layout().rowStep();
  const bool isConvolved = tower < network.architecture.convolved;
  for (int third = 0; third < 3; ++third) {
    const int width = kWidth > 0 ? kWidth : thirds[third + 1] - thirds[third];
    const Lanes* const first =
        accumulator.cells(tower) + accumulator.layout().indexOf(thirds[third]);
    Lanes* const strips = accumulator.strips(tower, third);
    for (int at = 0; at < kLanes; at += kStep) {
      const Kernel kernel(network.rows[tower], at);
      for (uint32_t rows = accumulator.staleStrips(third); rows != 0;) {
        const int row = popLowestIndex(rows);
        if (at == 0) save(strips[row], log);
        const Lanes* const cell = first + row * rowStep;
        store(isConvolved ? sumConvolved(kernel, cell, width, rowStep, at)
                          : sumPlain(cell, width, at),
              strips[row], at);
      }
    }
  }
}

/// Sums the strips over each region, and the regions over the board.
HWY_INLINE void pool(Accumulator& accumulator, int tower, int height,
                     std::array<Lanes, kRegions>& regions, Lanes& board) {
  const std::array<int, 4> thirds = thirdsOf(height);
  for (int at = 0; at < kLanes; at += kStep) {
    Vector total = hn::Zero(kShort);
    for (int band = 0; band < 3; ++band) {
      Vector sums[3] = {hn::Zero(kShort), hn::Zero(kShort), hn::Zero(kShort)};
      for (int row = thirds[band]; row < thirds[band + 1]; ++row) {
        for (int third = 0; third < 3; ++third) {
          sums[third] =
              hn::SaturatedAdd(sums[third], load(accumulator.strips(tower, third)[row], at));
        }
      }
      for (int third = 0; third < 3; ++third) {
        store(sums[third], regions[3 * band + third], at);
        total = hn::SaturatedAdd(total, hn::ShiftRight<kPoolingShift>(sums[third]));
      }
    }
    store(total, board, at);
  }
}

template <int kTowers>
HWY_INLINE void applyFirstLayers(const Network::Layers& layers, const PatternBoard& board,
                                 Accumulator& accumulator, LayerSums<kHiddenUnits>& sums) {
  std::array<Lanes, kRegions> regions[kTowers];
  for (int tower = 0; tower < kTowers; ++tower) {
    Lanes whole;
    pool(accumulator, tower, board.game().height(), regions[tower], whole);
    addLayer(layers.board[tower], whole.data(), sums);
  }

  constexpr hn::CappedTag<int16_t, kRegionUnits> kUnits;
  alignas(64) std::array<int16_t, kHeadInputs> inputs{};
  for (int region = 0; region < kRegions; ++region) {
    const int kind = regionKindOf(region);
    LayerSums<kRegionUnits> regionSums = layers.regionBias[kind];
    for (int tower = 0; tower < kTowers; ++tower) {
      addLayer(layers.regions[tower][kind], regions[tower][region].data(), regionSums);
    }
    alignas(64) std::array<int16_t, kRegionUnits> units;
    activate<kShift>(regionSums, 0, kRegionUnitLimit, units.data());
    for (int at = 0; at < kRegionUnits; at += hn::MaxLanes(kUnits)) {
      int16_t* const total = &inputs[kind * kRegionUnits + at];
      hn::Store(hn::Load(kUnits, total) + hn::Load(kUnits, &units[at]), kUnits, total);
    }
  }
  std::ranges::copy(roomFeaturesOf(board.game().cellCount(), board.empties()), inputs.end() - 2);
  addLayer(layers.first, inputs.data(), sums);
}

template <int kTowers>
void updateTowers(const Network& network, const PatternBoard& board, Accumulator& accumulator,
                  GraphState& graph, Hidden& hidden) {
  Accumulator::Log log = accumulator.beginUpdate();
  restore(log);
  updateCells<kTowers>(network, board, accumulator, log);
  for (int tower = 0; tower < kTowers; ++tower) {
    if (board.game().width() == 15) {
      updateStrips<5>(network, board.game(), tower, accumulator, log);
    } else {
      updateStrips<0>(network, board.game(), tower, accumulator, log);
    }
  }
  accumulator.endUpdate(log);

  const Network::Layers& layers = network.layers[board.toMove()];
  LayerSums<kHiddenUnits> sums = layers.firstBias;
  if (network.architecture.graphLayers > 0) {
    updateGraph(network, board, accumulator, graph);
    poolNodes(layers, graph, sums);
  }
  applyFirstLayers<kTowers>(layers, board, accumulator, sums);
  activate<kShift>(sums, 0, kHiddenLimit, hidden.data());
}

void updateLarge(const Network& network, const PatternBoard& board, Accumulator& accumulator,
                 GraphState& graph, Hidden& hidden) {
  static_assert(kMostTowers == 3);
  switch (network.architecture.towers) {
    case 1: return updateTowers<1>(network, board, accumulator, graph, hidden);
    case 2: return updateTowers<2>(network, board, accumulator, graph, hidden);
    default: return updateTowers<3>(network, board, accumulator, graph, hidden);
  }
}

Logits largeLogits(const Network::Layers& layers, const Hidden& hidden) {
  LayerSums<kHiddenUnits> sums = layers.secondBias;
  addLayer(layers.second, hidden.data(), sums);
  Hidden second;
  activate<kShift>(sums, 0, kHiddenLimit, second.data());
  Logits logits;
  for (int output = 0; output < kOutputs; ++output) {
    auto total = hn::Zero(kWide);
    for (int at = 0; at < kHiddenUnits; at += kStep) {
      total += multiplyPairs(kWide, hn::Load(kShort, &second[at]),
                             hn::Load(kShort, &layers.outputs[output][at]));
    }
    logits[output] = wrappingSum(total, layers.outputBias[output]);
  }
  return logits;
}

/// What a move would join or spoil: the cells on each of its rays, as far as their gates let in.
HWY_INLINE Vector sumRays(const Network::Gates& gates, const CellInputs& inputs, const Lanes* cell,
                          CellLayout layout, int at) {
  static_assert(kPatternReach == 4);
  const auto line = [&](int direction) HWY_ATTR {
    const Vector ofShapes = load(gates.shapes[pairIn(inputs.shapes, direction)], at);
    const auto ray = [&](ptrdiff_t step, unsigned half) HWY_ATTR {
      const Vector sum = (load(cell[step], at) + load(cell[2 * step], at)) +
                         (load(cell[3 * step], at) + load(cell[4 * step], at));
      return hn::MulFixedPoint15(sum, ofShapes + load(gates.halves[half], at));
    };
    const std::array<unsigned, 2> halves = halvesOf(patternIn(inputs.patterns, direction));
    return ray(layout.stepOf(direction), halves[0]) + ray(-layout.stepOf(direction), halves[1]);
  };
  return (line(0) + line(1)) + (line(2) + line(3));
}

void rateLarge(const Network& network, const PatternBoard& board, Accumulator& accumulator,
               const Hidden& hidden, RecentMoves recent, MoveList& moves) {
  const Accumulator::Log log = accumulator.beginUpdate();
  restore(log);
  accumulator.endUpdate(log);

  const Network::Layers& layers = network.layers[board.toMove()];
  const Network::Rows& rows = network.rows.back();
  LayerSums<kLanes> sums = layers.contextBias;
  addLayer(layers.context, hidden.data(), sums);
  Lanes context;
  activate<kShift>(sums, -kHiddenLimit, kHiddenLimit, context.data());

  const CellLayout layout = accumulator.layout();
  const int rowStep = layout.rowStep();
  const Lanes* const cells = accumulator.cells(0);
  const bool hasRays = network.architecture.hasRays;
  for (RatedMove& move : moves) {
    const Square square = move;
    const CellInputs inputs(board, accumulator, square);
    const Lanes* const cell = cells + layout.indexOf(square);
    auto total = hn::Zero(kWide);
    for (int at = 0; at < kLanes; at += kStep) {
      Vector around = Kernel(rows, at).apply(
          load(*cell, at), load(cell[-1], at) + load(cell[1], at) + flanksOf(cell, rowStep, at),
          flanksOf(cell - 1, rowStep, at) + flanksOf(cell + 1, rowStep, at));
      if (hasRays) around += sumRays(network.gates, inputs, cell, layout, at);
      const Vector own = hn::ShiftRight<kConvolutionShift>(embed(rows, inputs, at));
      total += multiplyPairs(kWide, hn::Max(own + around, hn::Zero(kShort)), load(context, at));
    }
    const int logit = wrappingSum(total, 0);
    move = rated(square, (logit >> (2 * kShift - kConvolutionShift - kPriorShift)) +
                             layers.nearness.of(square, recent));
  }
}

Network::Kernels largeKernels() {
  return {updateLarge, largeLogits, rateLarge};
}

}  // namespace
}  // namespace kinrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinrow {

large::Network::Kernels large::Network::Kernels::of(InstructionSet instructions) {
  return KINROW_CHOOSE_KERNEL(instructions, largeKernels)();
}

}  // namespace kinrow
#endif
