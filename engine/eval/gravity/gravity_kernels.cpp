#include "engine/eval/gravity/gravity_network.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/eval/gravity/gravity_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/eval/dense_layer-inl.h"
#include "engine/platform/kernel_choice.h"

HWY_BEFORE_NAMESPACE();
namespace kinrow::HWY_NAMESPACE {
namespace {

using namespace gravity;

constexpr hn::CappedTag<int16_t, kChannels> kShort;
constexpr int kStep = hn::MaxLanes(kShort);
constexpr int kVectors = kChannels / kStep;
using Shorts = hn::Vec<decltype(kShort)>;

/// Turns the channels of the cell above into this one's.
template <bool kIsPlayable>
HWY_INLINE void readCell(const Network& network, CellShapes shapes, int parity, int depth,
                         const Channels& margin, Shorts* cell) {
  constexpr std::array<int, 4> kLines = kIsPlayable ? kPlayableLines : kHigherLines;
  for (int at = 0; at < kChannels; at += kStep) {
    auto sum = hn::Load(kShort, &network.depths[parity][depth][at]) + hn::Load(kShort, &margin[at]);
    for (int direction = 0; direction < 4; ++direction) {
      if (kLines[direction] < 0) continue;
      const auto& rows = network.pairs[parity][kLines[direction]];
      sum += hn::Load(kShort, &rows[pairIn(shapes, direction)][at]);
    }
    sum += hn::MulHigh(hn::ShiftLeft<Network::kCellScaleShift>(cell[at / kStep]),
                       hn::Load(kShort, &network.carry[at]));
    cell[at / kStep] = hn::Clamp(sum, hn::Zero(kShort), hn::Set(kShort, kCellLimit));
  }
}

template <Side kMover>
HWY_INLINE Channels poolColumns(const Network& network, const PatternBoard& board,
                                Activations& activations) {
  const int width = board.game().width();
  const int top = board.game().height() - 1;
  Shorts sums[kVectors];
  for (Shorts& sum : sums) sum = hn::Zero(kShort);
  for (int column = 0; column < width; ++column) {
    const int playable = board.columnHeight(column);
    if (playable > top) continue;
    const Channels& margin = network.margins[marginOf(column, width)];
    const auto shapesIn = [&](int row) {
      return seenBy(kMover, board.shapes(squareOf({column, row})));
    };
    Shorts cell[kVectors];
    for (Shorts& channels : cell) channels = hn::Zero(kShort);
    for (int row = top; row > playable; --row) {
      readCell<false>(network, shapesIn(row), parityOf(board.empties(), top - row),
                      depthClassOf(row - playable), margin, cell);
    }
    readCell<true>(network, shapesIn(playable), parityOf(board.empties(), top - playable), 0,
                   margin, cell);
    for (int at = 0; at < kChannels; at += kStep) {
      hn::Store(cell[at / kStep], kShort, &activations.columns[column][at]);
      sums[at / kStep] += cell[at / kStep];
    }
  }
  Channels features;
  for (int at = 0; at < kChannels; at += kStep) {
    hn::Store(hn::ShiftRight<kPoolingShift>(sums[at / kStep]), kShort, &features[at]);
  }
  return features;
}

void readColumns(const Network& network, const PatternBoard& board, Activations& activations) {
  const Channels features = board.toMove() == kX ? poolColumns<kX>(network, board, activations)
                                                 : poolColumns<kO>(network, board, activations);
  LayerSums<kHiddenUnits> sums = network.firstBias[board.empties() & 1][roomOf(board.empties())];
  addLayer(network.first, features.data(), sums);
  activate<kWeightShift>(sums, 0, kHiddenLimit, activations.first.data());
}

int32_t logit(const Network& network, const Activations& activations, Output output) {
  LayerSums<kHiddenUnits> second = network.secondBias;
  addLayer(network.second, activations.first.data(), second);
  int32_t total = network.outputBias[output];
  for (int unit = 0; unit < kHiddenUnits; ++unit) {
    total +=
        std::clamp(second[unit] >> kWeightShift, 0, kHiddenLimit) * network.outputs[output][unit];
  }
  return total;
}

void rate(const Network& network, const Activations& activations, MoveList& moves) {
  constexpr hn::Repartition<int32_t, decltype(kShort)> kWide;
  LayerSums<kChannels> sums = network.contextBias;
  addLayer(network.context, activations.first.data(), sums);
  Channels context;
  activate<kWeightShift>(sums, -kHiddenLimit, kHiddenLimit, context.data());
  for (RatedMove& move : moves) {
    const Channels& column = activations.columns[cellOf(move).column];
    auto total = hn::Zero(kWide);
    for (int at = 0; at < kChannels; at += kStep) {
      total += multiplyPairs(kWide, hn::Load(kShort, &column[at]), hn::Load(kShort, &context[at]));
    }
    move =
        rated(move, hn::GetLane(hn::SumOfLanes(kWide, total)) >> (2 * kWeightShift - kPriorShift));
  }
}

Network::Kernels gravityKernels() {
  return {readColumns, logit, rate};
}

}  // namespace
}  // namespace kinrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinrow {

gravity::Network::Kernels gravity::Network::Kernels::of(InstructionSet instructions) {
  return KINROW_CHOOSE_KERNEL(instructions, gravityKernels)();
}

}  // namespace kinrow
#endif
