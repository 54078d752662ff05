#pragma once

#include <array>
#include <atomic>
#include <span>

#include "engine/base/bits.h"
#include "engine/prove/score.h"
#include "engine/runtime/sequence_lock.h"
#include "engine/runtime/table_memory.h"

namespace kinrow {

/// A transposition table of proved score ranges, for keys of 128 bits that are stored whole.
class WideTable {
  struct Bucket;

 public:
  using Key = Uint128;

  struct Place {
    Key key;
    Bucket* bucket;
  };

  /// Bounds are stored as their distance from this, so that an entry of zeros says nothing.
  static constexpr int kScoreLimit = ScoreRange::kUnbounded;

  explicit WideTable(std::span<std::byte> bytes) : buckets_(viewAs<Bucket>(bytes)) {}

  /// Starts fetching the key's bucket from memory.
  Place locate(Key key) const {
    Bucket* const bucket = &bucketOf(key);
    __builtin_prefetch(bucket);
    return {key, bucket};
  }

  static ScoreRange find(const Place& place) {
    const Key key = place.key;
    const Bucket& bucket = *place.bucket;
    const SequenceLock::Version version = bucket.lock.beginRead();
    uint32_t data = 0;
    for (int slot = 0; slot < kSlots; ++slot) {
      data = std::max(data, load(bucket.data[slot]) & -uint32_t{holds(bucket, slot, key)});
    }
    return rangeOf(bucket.lock.endRead(version) ? data : 0);
  }

  /// Adds to what is known of the key, or else replaces the entry that took least work to prove.
  static void store(const Place& place, ScoreRange range, uint64_t nodes) {
    const Key key = place.key;
    Bucket& bucket = *place.bucket;
    if (!bucket.lock.tryLock()) return;

    // Effort is in the high bits, and a matching slot counts as the least of all.
    int slot = 0;
    int64_t least = INT64_MAX;
    for (int other = 0; other < kSlots; ++other) {
      const int64_t worth = load(bucket.data[other]) | -int64_t{holds(bucket, other, key)};
      slot = worth < least ? other : slot;
      least = std::min(least, worth);
    }
    const uint32_t old = least < 0 ? load(bucket.data[slot]) : 0;
    range = range & rangeOf(old);
    const uint32_t effort = std::max<uint32_t>(std::bit_width(nodes), old >> 20);
    const uint32_t data =
        effort << 20 | (range.lower + kScoreLimit) << 10 | (kScoreLimit - range.upper);

    bucket.low[slot].store(lowHalf(key), std::memory_order_release);
    bucket.high[slot].store(highHalf(key), std::memory_order_release);
    bucket.data[slot].store(data, std::memory_order_release);
    bucket.lock.unlock();
  }

 private:
  static constexpr int kSlots = 3;

  struct alignas(64) Bucket {
    SequenceLock lock;
    std::array<std::atomic<uint32_t>, kSlots> data;  // effort: 12, lower: 10, upper: 10
    std::array<std::atomic<uint64_t>, kSlots> low;
    std::array<std::atomic<uint64_t>, kSlots> high;
  };

  template <class T>
  static T load(const std::atomic<T>& word) {
    return word.load(std::memory_order_acquire);
  }
  static bool holds(const Bucket& bucket, int slot, Key key) {
    return ((load(bucket.low[slot]) ^ lowHalf(key)) | (load(bucket.high[slot]) ^ highHalf(key))) ==
           0;
  }
  static ScoreRange rangeOf(uint32_t data) {
    return {static_cast<int>(data >> 10 & 1023) - kScoreLimit,
            kScoreLimit - static_cast<int>(data & 1023)};
  }
  Bucket& bucketOf(Key key) const {
    const uint64_t mixed = lowHalf(key) * kGoldenMultiplier + highHalf(key) * 0xbf58476d1ce4e5b9;
    return buckets_[scaleToRange(mixed, buckets_.size())];
  }

  std::span<Bucket> buckets_;
};

}  // namespace kinrow
