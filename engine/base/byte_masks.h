#pragma once

#include <array>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace kinrow {

/// One small value for each cell of a line. All must be below 128 to be compared for order.
struct alignas(32) ByteRow : std::array<uint8_t, 32> {};

#ifdef __SSE2__

inline __m128i halfOf(const ByteRow& row, int half) {
  return _mm_load_si128(reinterpret_cast<const __m128i*>(row.data()) + half);
}

inline uint32_t joinMasks(__m128i low, __m128i high) {
  return _mm_movemask_epi8(low) | static_cast<uint32_t>(_mm_movemask_epi8(high)) << 16;
}

/// One bit for each place where the rows differ.
inline uint32_t differingBytes(const ByteRow& a, const ByteRow& b) {
  return ~joinMasks(_mm_cmpeq_epi8(halfOf(a, 0), halfOf(b, 0)),
                    _mm_cmpeq_epi8(halfOf(a, 1), halfOf(b, 1)));
}

/// One bit for each byte that is at least `least`.
inline uint32_t bytesAtLeast(const ByteRow& row, int least) {
  const __m128i below = _mm_set1_epi8(static_cast<char>(least - 1));
  return joinMasks(_mm_cmpgt_epi8(halfOf(row, 0), below), _mm_cmpgt_epi8(halfOf(row, 1), below));
}

#else

inline uint32_t differingBytes(const ByteRow& a, const ByteRow& b) {
  uint32_t mask = 0;
  for (int at = 0; at < 32; ++at) mask |= uint32_t{a[at] != b[at]} << at;
  return mask;
}

inline uint32_t bytesAtLeast(const ByteRow& row, int least) {
  uint32_t mask = 0;
  for (int at = 0; at < 32; ++at) mask |= uint32_t{row[at] >= least} << at;
  return mask;
}

#endif

}  // namespace kinrow
