#pragma once

#include <array>
#include <span>

#include "engine/base/assertion.h"
#include "engine/base/bits.h"
#include "engine/prove/score.h"
#include "engine/runtime/table_memory.h"

namespace kinrow {

/// A transposition table of proved score ranges, for keys of up to 64 bits. An entry is one word,
/// so no thread sees half of one, and it never answers for another key:
///
///     | low 47 bits of the key | lower bound: 6 | upper bound: 6 | effort: 5 |
///
/// Two keys with the same low bits differ by a multiple of 2^47, and so do their products with an
/// odd number. The product's high bits pick the bucket, so with enough buckets they never meet.
class NarrowTable {
  using Bucket = std::array<uint64_t, 2>;

 public:
  using Key = uint64_t;

  struct Place {
    Key key;
    Bucket* bucket;
  };

  /// No board of 64 bits has a larger score. Bounds are stored as their distance from it, so that
  /// an entry of zeros says nothing.
  static constexpr int kScoreLimit = 31;

  /// The size from which the table is exact.
  static size_t fewestBytes(int keyBits) {
    return sizeof(Bucket) << std::max(keyBits - kTagBits, 0);
  }

  NarrowTable(std::span<std::byte> bytes, int keyBits)
      : buckets_(viewAs<Bucket>(bytes)), multiplier_(kGoldenMultiplier << (64 - keyBits)) {
    KINROW_ASSERT(bytes.size() >= fewestBytes(keyBits));
  }

  /// Starts fetching the key's bucket from memory.
  Place locate(Key key) const {
    Bucket* const bucket = &bucketOf(key);
    __builtin_prefetch(bucket);
    return {key, bucket};
  }

  static ScoreRange find(const Place& place) {
    const Key key = place.key;
    const Bucket& bucket = *place.bucket;
    // Racing threads can put a key in both slots. Either entry is true; a blend would not be.
    return rangeOf(std::max(ifMatching(load(bucket[0]), key), ifMatching(load(bucket[1]), key)));
  }

  /// Adds to what is known of the key, or else replaces the entry that took less work to prove.
  static void store(const Place& place, ScoreRange range, uint64_t nodes) {
    const Key key = place.key;
    Bucket& bucket = *place.bucket;
    const uint64_t first = load(bucket[0]);
    const uint64_t second = load(bucket[1]);
    const uint64_t inFirst = ifMatching(first, key);
    const uint64_t inSecond = ifMatching(second, key);
    const bool useSecond =
        (inSecond != 0) | ((inFirst == 0) & (effortOf(second) < effortOf(first)));
    const uint64_t old = useSecond ? inSecond : inFirst;

    range = range & rangeOf(old);
    KINROW_ASSERT(range.lower >= -kScoreLimit && range.upper <= kScoreLimit);
    const uint64_t effort = std::clamp<uint64_t>(std::bit_width(nodes), effortOf(old), 31);
    const uint64_t entry = key << kDataBits | uint64_t(range.lower + kScoreLimit) << 11 |
                           uint64_t(kScoreLimit - range.upper) << 5 | effort;
    __atomic_store_n(&bucket[useSecond ? 1 : 0], entry, __ATOMIC_RELAXED);
  }

 private:
  static constexpr int kDataBits = 17;
  static constexpr int kTagBits = 64 - kDataBits;

  static uint64_t load(const uint64_t& entry) { return __atomic_load_n(&entry, __ATOMIC_RELAXED); }
  static uint64_t effortOf(uint64_t entry) { return entry & 31; }
  static uint64_t ifMatching(uint64_t entry, Key key) {
    return entry & -uint64_t{(entry ^ key << kDataBits) >> kDataBits == 0};
  }
  static ScoreRange rangeOf(uint64_t entry) {
    return {static_cast<int>(entry >> 11 & 63) - kScoreLimit,
            kScoreLimit - static_cast<int>(entry >> 5 & 63)};
  }
  Bucket& bucketOf(Key key) const {
    return buckets_[scaleToRange(key * multiplier_, buckets_.size())];
  }

  std::span<Bucket> buckets_;
  uint64_t multiplier_;
};

}  // namespace kinrow
