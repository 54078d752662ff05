#include <cstring>

#include "engine/eval/network.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/eval/network_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/platform/kernel_choice.h"

HWY_BEFORE_NAMESPACE();
namespace kinrow::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The sum of a cell's four rows, from one channel on.
template <class Tag, class Rows>
HWY_INLINE auto sumRows(Tag tag, const Rows& rows, CellShapes shapes, int channel) {
  const auto row = [&](int direction) HWY_ATTR {
    return hn::Load(tag, &rows[lineKindOf(direction)][pairIn(shapes, direction)][channel]);
  };
  return (row(0) + row(1)) + (row(2) + row(3));
}

/// Multiplies 16-bit lanes and adds each neighbouring pair of products.
template <class WideTag, class Shorts>
HWY_INLINE auto multiplyPairs(WideTag tag, Shorts a, Shorts b) {
  auto odd = hn::Zero(tag);
  const auto even = hn::ReorderWidenMulAccumulate(tag, a, b, hn::Zero(tag), odd);
  return hn::RearrangeToOddPlusEven(even, odd);
}

void accumulate(const Network& network, const FeatureSums& before,
                std::span<const PatternBoard::Change> changes, FeatureSums& after) {
  constexpr hn::CappedTag<int16_t, kFeatures> kTag;
  constexpr int kStep = hn::MaxLanes(kTag);
  hn::Vec<decltype(kTag)> sums[kFeatures / kStep];
  for (int at = 0; at < kFeatures; at += kStep) sums[at / kStep] = hn::Load(kTag, &before[at]);
  for (const PatternBoard::Change& change : changes) {
    const CellShapes was = change.before & -CellShapes{isLively(change.before)};
    const CellShapes now = change.after & -CellShapes{isLively(change.after)};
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
HWY_INLINE void applyLayer(const Layer<kOutputs>& layer, const FeatureSums& sums,
                           int32_t* HWY_RESTRICT outputs) {
  constexpr hn::CappedTag<int32_t, kOutputs> kWide;
  constexpr hn::Repartition<int16_t, decltype(kWide)> kShort;
  constexpr int kStep = hn::MaxLanes(kWide);
  alignas(64) std::array<uint16_t, kFeatures> features;
  for (int at = 0; at < kFeatures; ++at) {
    features[at] = static_cast<uint16_t>(sums[at]) >> kPoolingShift;
  }
  for (int at = 0; at < kOutputs; at += kStep) {
    auto total = hn::Load(kWide, &layer.bias[at]);
    for (size_t pair = 0; pair < kFeatures / 2; ++pair) {
      int32_t inputs = 0;
      std::memcpy(&inputs, &features[2 * pair], sizeof inputs);
      total += multiplyPairs(kWide, hn::BitCast(kShort, hn::Set(kWide, inputs)),
                             hn::Load(kShort, &layer.pairs[pair][2 * at]));
    }
    hn::Store(hn::ShiftRight<kWeightShift>(total), kWide, outputs + at);
  }
}

int32_t logit(const Network::Head& head, const FeatureSums& sums) {
  alignas(64) std::array<int32_t, kHiddenUnits> hidden;
  applyLayer(head.hidden, sums, hidden.data());
  int32_t total = head.outputBias;
  for (int unit = 0; unit < kHiddenUnits; ++unit) {
    total += std::clamp(hidden[unit], 0, kHiddenLimit) * head.output[unit];
  }
  return total;
}

void rate(const Network::Head& head, const FeatureSums& sums, const PatternBoard& board,
          RecentMoves recent, MoveList& moves) {
  constexpr hn::CappedTag<int16_t, kPolicyChannels> kShort;
  constexpr hn::Repartition<int32_t, decltype(kShort)> kWide;
  constexpr int kStep = hn::MaxLanes(kShort);
  alignas(64) std::array<int32_t, kPolicyChannels> outputs;
  alignas(64) std::array<int16_t, kPolicyChannels> context;
  applyLayer(head.context, sums, outputs.data());
  for (int at = 0; at < kPolicyChannels; ++at) {
    context[at] = static_cast<int16_t>(std::clamp(outputs[at], -kContextLimit, kContextLimit));
  }

  const int16_t* const nearLast = &head.nearRecentMove[0][kSquareCount - recent[0]];
  const int16_t* const nearOwn = &head.nearRecentMove[1][kSquareCount - recent[1]];
  for (RatedMove& move : moves) {
    const Square square = move;
    auto total = hn::Zero(kWide);
    for (int at = 0; at < kPolicyChannels; at += kStep) {
      const auto cell = sumRows(kShort, head.policyRows, board.shapes(square), at);
      total +=
          multiplyPairs(kWide, hn::Max(cell, hn::Zero(kShort)), hn::Load(kShort, &context[at]));
    }
    const int prior = hn::GetLane(hn::SumOfLanes(kWide, total)) >> (2 * kWeightShift - kPriorShift);
    move = rated(square, prior + nearLast[square] + nearOwn[square]);
  }
}

Network::Kernels networkKernels() {
  return {accumulate, logit, rate};
}

}  // namespace
}  // namespace kinrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinrow {

Network::Kernels Network::Kernels::of(InstructionSet instructions) {
  return KINROW_CHOOSE_KERNEL(instructions, networkKernels)();
}

}  // namespace kinrow
#endif
