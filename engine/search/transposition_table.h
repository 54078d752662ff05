#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "engine/base/assertion.h"
#include "engine/base/bits.h"
#include "engine/board/square.h"
#include "engine/runtime/table_memory.h"

namespace kinrow {

/// What a stored score says of the true one. An exact score is both bounds.
enum TtBound : uint8_t { kNoBound, kLowerBound, kUpperBound, kExactBound };

constexpr TtBound boundOf(int score, int alpha, int beta) {
  if (score >= beta) return kLowerBound;
  return score > alpha ? kExactBound : kUpperBound;
}

/// What an earlier search made of a position. Keys collide now and then, so an entry never proves
/// anything, and its move must be checked.
struct TtEntry {
  /// Whether the true score lies on the same side of `value` as the entry's.
  bool bounds(int value) const {
    return (bound & (score >= value ? kLowerBound : kUpperBound)) != 0;
  }

  Square move = kNoSquare;
  int score = 0;
  int depth = 0;
  TtBound bound = kNoBound;
};

/// The play search's transposition table. An entry is one word, so no thread sees half of one:
///
///     | tag: 23 | age: 3 | depth: 10 | bound: 2 | move: 10 | score: 16 |
///
/// It starts in a small part of its memory and grows as searches need it, so a short search waits
/// for no fresh pages and stays in the processor's cache.
class TranspositionTable {
 public:
  explicit TranspositionTable(std::span<std::byte> bytes)
      : buckets_(viewAs<Bucket>(bytes)),
        used_(std::min(kBucketsPerStep, std::bit_floor(buckets_.size()))),
        mask_(used_ - 1) {}

  /// Takes one step towards the size that suits a search of this many nodes; false if it is there.
  /// Each new bucket takes over half the keys of an old one. No thread may be searching.
  bool growFor(uint64_t nodes) {
    if (used_ >= std::min<uint64_t>(nodes, buckets_.size())) return false;
    if (used_ > mask_) mask_ = 2 * mask_ + 1;
    const size_t count = std::min({kBucketsPerStep, buckets_.size() - used_, mask_ + 1 - used_});
    std::copy_n(&buckets_[used_ & mask_ >> 1], count, &buckets_[used_]);
    used_ += count;
    return true;
  }

  void beginSearch() { age_ = (age_ + 1) % kAges; }
  void prefetch(uint64_t key) const { __builtin_prefetch(&bucketOf(key)); }

  TtEntry probe(uint64_t key) const {
    for (const uint64_t& slot : bucketOf(key)) {
      const uint64_t word = load(slot);
      if (matches(word, key)) return unpack(word);
    }
    return {};
  }

  /// Replaces the position's own entry, or else the shallowest and oldest one.
  void store(uint64_t key, TtEntry entry) {
    KINROW_ASSERT(entry.bound != kNoBound);
    KINROW_ASSERT(entry.move >= 0 && entry.move < 1024 &&
                  entry.score == static_cast<int16_t>(entry.score));
    constexpr int kMuchDeeper = 32;
    uint64_t* victim = nullptr;
    int leastWorth = INT32_MAX;
    for (uint64_t& slot : bucketOf(key)) {
      const uint64_t word = load(slot);
      if (matches(word, key)) {
        if (entry.bound != kExactBound && worthOf(word) > entry.depth + kMuchDeeper) return;
        if (entry.move == kNoSquare) entry.move = unpack(word).move;
        victim = &slot;
        break;
      }
      if (worthOf(word) < leastWorth) victim = &slot;
      leastWorth = std::min(leastWorth, worthOf(word));
    }
    const uint64_t word = key << kDataBits | age_ << 38 |
                          uint64_t(std::clamp(entry.depth, 0, 1023)) << 28 |
                          uint64_t{entry.bound} << 26 | uint64_t(entry.move) << 16 |
                          static_cast<uint16_t>(entry.score);
    __atomic_store_n(victim, word, __ATOMIC_RELAXED);
  }

  /// How full this search has made the table, in thousandths.
  int hashfull() const {
    int used = 0;
    for (const Bucket& bucket : buckets_.first(1000 / Bucket().size())) {
      for (const uint64_t& slot : bucket) used += load(slot) != 0 && ageOf(load(slot)) == 0 ? 1 : 0;
    }
    return static_cast<int>(used * used_ / buckets_.size());
  }

 private:
  using Bucket = std::array<uint64_t, 4>;

  static constexpr size_t kBucketsPerStep = (size_t{2} << 20) / sizeof(Bucket);
  static constexpr int kDataBits = 41;
  static constexpr uint64_t kAges = 8;

  static uint64_t load(const uint64_t& slot) { return __atomic_load_n(&slot, __ATOMIC_RELAXED); }
  static bool matches(uint64_t word, uint64_t key) {
    return (word ^ key << kDataBits) >> kDataBits == 0 && word != 0;
  }
  static TtEntry unpack(uint64_t word) {
    return {static_cast<Square>(word >> 16 & 1023), static_cast<int16_t>(word),
            static_cast<int>(word >> 28 & 1023), TtBound(word >> 26 & 3)};
  }
  int ageOf(uint64_t word) const { return static_cast<int>((age_ - (word >> 38)) % kAges); }
  int worthOf(uint64_t word) const {
    return word == 0 ? INT16_MIN : unpack(word).depth - 16 * ageOf(word);
  }
  Bucket& bucketOf(uint64_t key) const {
    const size_t index = key >> (64 - kDataBits) & mask_;
    return buckets_[index < used_ ? index : index & mask_ >> 1];
  }

  std::span<Bucket> buckets_;
  size_t used_;
  size_t mask_;
  uint64_t age_ = 0;
};

}  // namespace kinrow
