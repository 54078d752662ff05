#pragma once

// No header may include this: a file of kernels must be the first to include Highway.

#include <cstdint>

#include <hwy/highway.h>

#include "engine/base/byte_row.h"

namespace kinrow {

/// One bit for each place where `compare(tag, place)` sets a lane. It is compiled for the baseline
/// instructions only, because a choice at run time would cost more than wider vectors save.
template <class Compare>
HWY_INLINE uint32_t byteMaskOf(Compare compare) {
  constexpr hwy::HWY_NAMESPACE::CappedTag<int8_t, 16> kTag;
  uint32_t mask = 0;
  for (size_t place = 0; place < sizeof(ByteRow); place += Lanes(kTag)) {
    uint64_t bits = 0;
    StoreMaskBits(kTag, compare(kTag, place), reinterpret_cast<uint8_t*>(&bits));
    mask |= static_cast<uint32_t>(bits) << place;
  }
  return mask;
}

template <class Tag>
HWY_INLINE auto loadBytes(Tag tag, const ByteRow& row, size_t place) {
  return Load(tag, reinterpret_cast<const int8_t*>(&row[place]));
}

/// One bit for each place where the rows differ.
HWY_INLINE uint32_t differingBytes(const ByteRow& a, const ByteRow& b) {
  return ~byteMaskOf(
      [&](auto tag, size_t at) { return Eq(loadBytes(tag, a, at), loadBytes(tag, b, at)); });
}

/// One bit for each byte that is at least `least`.
HWY_INLINE uint32_t bytesAtLeast(const ByteRow& row, int least) {
  const auto below = static_cast<int8_t>(least - 1);
  return byteMaskOf(
      [&](auto tag, size_t at) { return Gt(loadBytes(tag, row, at), Set(tag, below)); });
}

}  // namespace kinrow
