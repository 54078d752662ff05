// A packed board in each lane of a vector, with the operators of an integer. Highway includes this
// file once for each instruction set, hence the unusual guard.
#if defined(KINROW_BOARD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KINROW_BOARD_LANES_INL_H
#undef KINROW_BOARD_LANES_INL_H
#else
#define KINROW_BOARD_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "engine/prove/connect4/connect4_node.h"

HWY_BEFORE_NAMESPACE();
namespace kinrow::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<uint64_t, 8> kWordTag;
constexpr int kLaneCount = hn::MaxLanes(kWordTag);
using WordVector = hn::Vec<decltype(kWordTag)>;
using LaneMask = hn::Mask<decltype(kWordTag)>;

HWY_INLINE WordVector everyLane(uint64_t word) {
  return hn::Set(kWordTag, word);
}

// AVX2 and up shift by a vector of counts fastest; older sets have only the other form.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
HWY_INLINE WordVector shiftUp(WordVector v, int bits) {
  return v << everyLane(bits);
}
HWY_INLINE WordVector shiftDown(WordVector v, int bits) {
  return v >> everyLane(bits);
}
#else
HWY_INLINE WordVector shiftUp(WordVector v, int bits) {
  return hn::ShiftLeftSame(v, bits);
}
HWY_INLINE WordVector shiftDown(WordVector v, int bits) {
  return hn::ShiftRightSame(v, bits);
}
#endif

template <class Word>
struct BoardLanes;

template <>
struct BoardLanes<uint64_t> {
  using Self = BoardLanes;

  static HWY_INLINE Self all(uint64_t word) { return {everyLane(word)}; }
  static HWY_INLINE Self load(const ColumnWords<uint64_t>& words, int column) {
    return {hn::Load(kWordTag, &words.parts[0][column])};
  }
  HWY_INLINE void store(ColumnWords<uint64_t>& words, int column) const {
    hn::Store(bits, kWordTag, &words.parts[0][column]);
  }

  HWY_INLINE Self operator&(Self other) const { return {bits & other.bits}; }
  HWY_INLINE Self operator|(Self other) const { return {bits | other.bits}; }
  HWY_INLINE Self operator^(Self other) const { return {bits ^ other.bits}; }
  HWY_INLINE Self operator+(Self other) const { return {bits + other.bits}; }
  HWY_INLINE Self operator-(Self other) const { return {bits - other.bits}; }
  HWY_INLINE Self operator<<(int count) const { return {shiftUp(bits, count)}; }
  HWY_INLINE Self operator>>(int count) const { return {shiftDown(bits, count)}; }
  HWY_INLINE Self without(Self other) const { return {hn::AndNot(other.bits, bits)}; }

  HWY_INLINE Self onlyIf(LaneMask mask) const { return {hn::IfThenElseZero(mask, bits)}; }
  HWY_INLINE LaneMask isZero() const { return bits == everyLane(0); }
  HWY_INLINE WordVector count() const { return hn::PopulationCount(bits); }

  WordVector bits;
};

/// Shifts must be by 1 to 63 bits.
template <>
struct BoardLanes<Uint128> {
  using Self = BoardLanes;
  using Half = BoardLanes<uint64_t>;

  static HWY_INLINE Self all(Uint128 word) {
    return {Half::all(lowHalf(word)), Half::all(highHalf(word))};
  }
  static HWY_INLINE Self load(const ColumnWords<Uint128>& words, int column) {
    return {{hn::Load(kWordTag, &words.parts[0][column])},
            {hn::Load(kWordTag, &words.parts[1][column])}};
  }
  HWY_INLINE void store(ColumnWords<Uint128>& words, int column) const {
    hn::Store(low.bits, kWordTag, &words.parts[0][column]);
    hn::Store(high.bits, kWordTag, &words.parts[1][column]);
  }

  HWY_INLINE Self operator&(Self other) const { return {low & other.low, high & other.high}; }
  HWY_INLINE Self operator|(Self other) const { return {low | other.low, high | other.high}; }
  HWY_INLINE Self operator^(Self other) const { return {low ^ other.low, high ^ other.high}; }
  HWY_INLINE Self operator+(Self other) const {
    const Half sum = low + other.low;
    const Half carry = ((low & other.low) | (low | other.low).without(sum)) >> 63;
    return {sum, high + other.high + carry};
  }
  HWY_INLINE Self operator-(Self other) const {
    const Half difference = low - other.low;
    const Half borrow = (other.low.without(low) | difference.without(low ^ other.low)) >> 63;
    return {difference, high - other.high - borrow};
  }
  HWY_INLINE Self operator<<(int count) const {
    return {low << count, high << count | low >> (64 - count)};
  }
  HWY_INLINE Self operator>>(int count) const {
    return {low >> count | high << (64 - count), high >> count};
  }
  HWY_INLINE Self without(Self other) const {
    return {low.without(other.low), high.without(other.high)};
  }

  HWY_INLINE Self onlyIf(LaneMask mask) const { return {low.onlyIf(mask), high.onlyIf(mask)}; }
  HWY_INLINE LaneMask isZero() const { return (low | high).isZero(); }
  HWY_INLINE WordVector count() const { return low.count() + high.count(); }

  Half low;
  Half high;
};

/// One bit for each lane in which the mask is set.
HWY_INLINE uint32_t laneBits(LaneMask mask) {
  uint8_t bits[8];
  hn::StoreMaskBits(kWordTag, mask, bits);
  return bits[0];
}

}  // namespace kinrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
