// Highway includes this once for each instruction set.
#if defined(KINROW_DENSE_LAYER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINROW_DENSE_LAYER_INL
#undef KINROW_DENSE_LAYER_INL
#else
#define KINROW_DENSE_LAYER_INL
#endif

#include <cstring>

#include <hwy/highway.h>

#include "engine/eval/dense_layer.h"

HWY_BEFORE_NAMESPACE();
namespace kinrow::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Multiplies 16-bit lanes and adds each neighbouring pair of products.
template <class WideTag, class Shorts>
HWY_INLINE auto multiplyPairs(WideTag tag, Shorts a, Shorts b) {
  auto odd = hn::Zero(tag);
  const auto even = hn::ReorderWidenMulAccumulate(tag, a, b, hn::Zero(tag), odd);
  return hn::RearrangeToOddPlusEven(even, odd);
}

/// Adds the weighted inputs to the sums, which wrap around if they overflow.
template <int kInputs, int kOutputs>
HWY_INLINE void addLayer(const DenseLayer<kInputs, kOutputs>& layer, const int16_t* inputs,
                         LayerSums<kOutputs>& sums) {
  constexpr hn::CappedTag<int32_t, kOutputs> kWide;
  constexpr hn::Repartition<int16_t, decltype(kWide)> kShort;
  constexpr int kStep = hn::MaxLanes(kWide);
  hn::Vec<decltype(kWide)> totals[kOutputs / kStep];
  for (int at = 0; at < kOutputs; at += kStep) totals[at / kStep] = hn::Load(kWide, &sums[at]);
  for (size_t pair = 0; pair < kInputs / 2; ++pair) {
    int32_t both = 0;
    std::memcpy(&both, inputs + 2 * pair, sizeof both);
    const auto spread = hn::BitCast(kShort, hn::Set(kWide, both));
    for (int at = 0; at < kOutputs; at += kStep) {
      totals[at / kStep] +=
          multiplyPairs(kWide, spread, hn::Load(kShort, &layer.pairs[pair][2 * at]));
    }
  }
  for (int at = 0; at < kOutputs; at += kStep) hn::Store(totals[at / kStep], kWide, &sums[at]);
}

/// Shifts the sums down, and clamps them.
template <int kShift, int kOutputs>
HWY_INLINE void activate(const LayerSums<kOutputs>& sums, int least, int most, int16_t* outputs) {
  constexpr hn::CappedTag<int32_t, kOutputs> kWide;
  constexpr hn::Rebind<int16_t, decltype(kWide)> kHalf;
  for (int at = 0; at < kOutputs; at += hn::MaxLanes(kWide)) {
    const auto scaled = hn::ShiftRight<kShift>(hn::Load(kWide, &sums[at]));
    const auto clamped = hn::Clamp(scaled, hn::Set(kWide, least), hn::Set(kWide, most));
    hn::StoreU(hn::DemoteTo(kHalf, clamped), kHalf, outputs + at);
  }
}

}  // namespace kinrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
