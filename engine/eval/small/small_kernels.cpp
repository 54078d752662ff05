#include "engine/eval/small/small_network.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/eval/small/small_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/eval/dense_layer-inl.h"
#include "engine/platform/kernel_choice.h"

HWY_BEFORE_NAMESPACE();
namespace kinrow::HWY_NAMESPACE {
namespace {

using namespace small;

/// The sum of a cell's four rows, from one channel on.
template <class Tag, class Rows>
HWY_INLINE auto sumRows(Tag tag, const Rows& rows, CellShapes shapes, int channel) {
  const auto row = [&](int direction) HWY_ATTR {
    return hn::Load(tag, &rows[lineKindOf(direction)][pairIn(shapes, direction)][channel]);
  };
  return (row(0) + row(1)) + (row(2) + row(3));
}

void accumulate(const Network& network, const Accumulator& before,
                std::span<const PatternBoard::Change> changes, Accumulator& after) {
  constexpr hn::CappedTag<int16_t, kFeatures> kTag;
  constexpr int kStep = hn::MaxLanes(kTag);
  hn::Vec<decltype(kTag)> sums[kFeatures / kStep];
  for (int at = 0; at < kFeatures; at += kStep) sums[at / kStep] = hn::Load(kTag, &before[at]);
  for (const PatternBoard::Change& change : changes) {
    const CellShapes was = change.before & -CellShapes{isActive(change.before)};
    const CellShapes now = change.after & -CellShapes{isActive(change.after)};
    for (int at = 0; at < kFeatures; at += kStep) {
      const auto cell = [&](CellShapes shapes) HWY_ATTR {
        return hn::Clamp(sumRows(kTag, network.valueRows, shapes, at), hn::Zero(kTag),
                         hn::Set(kTag, kCellLimit));
      };
      sums[at / kStep] += cell(now) - cell(was);
    }
  }
  for (int at = 0; at < kFeatures; at += kStep) hn::Store(sums[at / kStep], kTag, &after[at]);
}

template <int kOutputs>
HWY_INLINE LayerSums<kOutputs> applyLayer(const Layer<kOutputs>& layer, const Accumulator& sums) {
  alignas(64) std::array<int16_t, kFeatures> features;
  for (int at = 0; at < kFeatures; ++at) {
    features[at] = static_cast<int16_t>(static_cast<uint16_t>(sums[at]) >> kPoolingShift);
  }
  LayerSums<kOutputs> outputs = layer.bias;
  addLayer(layer.weights, features.data(), outputs);
  return outputs;
}

int32_t logit(const Network::Head& head, const Accumulator& sums) {
  const LayerSums<kHiddenUnits> hidden = applyLayer(head.hidden, sums);
  int32_t total = head.outputBias;
  for (int unit = 0; unit < kHiddenUnits; ++unit) {
    total += std::clamp(hidden[unit] >> kWeightShift, 0, kHiddenLimit) * head.output[unit];
  }
  return total;
}

void rate(const Network::Head& head, const Accumulator& sums, const PatternBoard& board,
          RecentMoves recent, MoveList& moves) {
  constexpr hn::CappedTag<int16_t, kPolicyChannels> kShort;
  constexpr hn::Repartition<int32_t, decltype(kShort)> kWide;
  constexpr int kStep = hn::MaxLanes(kShort);
  alignas(64) std::array<int16_t, kPolicyChannels> context;
  activate<kWeightShift>(applyLayer(head.context, sums), -kContextLimit, kContextLimit,
                         context.data());
  for (RatedMove& move : moves) {
    const Square square = move;
    auto total = hn::Zero(kWide);
    for (int at = 0; at < kPolicyChannels; at += kStep) {
      const auto cell = sumRows(kShort, head.policyRows, board.shapes(square), at);
      total +=
          multiplyPairs(kWide, hn::Max(cell, hn::Zero(kShort)), hn::Load(kShort, &context[at]));
    }
    const int prior = hn::GetLane(hn::SumOfLanes(kWide, total)) >> (2 * kWeightShift - kPriorShift);
    move = rated(square, prior + head.nearness.of(square, recent));
  }
}

Network::Kernels smallKernels() {
  return {accumulate, logit, rate};
}

}  // namespace
}  // namespace kinrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinrow {

small::Network::Kernels small::Network::Kernels::of(InstructionSet instructions) {
  return KINROW_CHOOSE_KERNEL(instructions, smallKernels)();
}

}  // namespace kinrow
#endif
