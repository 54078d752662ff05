// Highway includes this once for each instruction set.
#if defined(KINROW_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINROW_LANES_INL
#undef KINROW_LANES_INL
#else
#define KINROW_LANES_INL
#endif

#include "engine/eval/dense_layer-inl.h"
#include "engine/eval/large/accumulator.h"

// What the large network's kernels share.

HWY_BEFORE_NAMESPACE();
namespace kinrow::HWY_NAMESPACE::large_kernels {

using namespace large;

constexpr hn::CappedTag<int16_t, kLanes> kShort;
constexpr hn::Repartition<int32_t, decltype(kShort)> kWide;
constexpr int kStep = hn::MaxLanes(kShort);
using Vector = hn::Vec<decltype(kShort)>;

HWY_INLINE Vector load(const Lanes& lanes, int at) {
  return hn::Load(kShort, &lanes[at]);
}

HWY_INLINE void store(Vector vector, Lanes& lanes, int at) {
  hn::Store(vector, kShort, &lanes[at]);
}

}  // namespace kinrow::HWY_NAMESPACE::large_kernels
HWY_AFTER_NAMESPACE();

#endif
