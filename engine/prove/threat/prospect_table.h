#pragma once

#include <array>
#include <limits>
#include <span>

#include "engine/base/bits.h"
#include "engine/prove/threat/proof_store.h"
#include "engine/runtime/table_memory.h"

namespace kinrow {

/// What is known of the attacker's win in one position.
struct Prospect {
  static constexpr float kHopeless = std::numeric_limits<float>::infinity();

  /// The proof number: a guess at the work that a proof would still take.
  float cost = 1;

  /// Once proved, the answers from here on, and the attacker's move if it is his turn. Before that,
  /// `answers` may name a record that only lists the defences.
  AnswersId answers = kFinish;
  uint16_t move = kNoSquare;

  /// Once proved, the longest game.
  uint16_t plies = 0;

  static Prospect proved(Square move, AnswersId answers, int plies) {
    return {0, answers, static_cast<uint16_t>(move), static_cast<uint16_t>(plies)};
  }
  /// For a defence that Renju forbids.
  static Prospect unplayable() { return proved(kNoSquare, kFinish, 0); }
  static Prospect givenUp() { return {kHopeless}; }

  bool isProved() const { return cost == 0; }
  bool isGivenUp() const { return cost == kHopeless; }
  bool isOpen() const { return !isProved() && !isGivenUp(); }
  Attack attack() const { return {kNoSquare, move, answers}; }
};

/// Prospects by a 128-bit hash, of which 96 bits are stored and the rest pick the bucket.
class ProspectTable {
 public:
  /// All its state is in this memory, which starts as zeros.
  explicit ProspectTable(std::span<std::byte> memory)
      : generation_(viewAs<uint32_t>(memory).data()), buckets_(viewAs<Bucket>(memory).subspan(1)) {}

  void prefetch(Uint128 key) const { __builtin_prefetch(&bucketOf(key)); }

  const Prospect* find(Uint128 key) const {
    for (const Entry& entry : bucketOf(key).entries) {
      if (holds(entry, key)) return &entry.prospect;
    }
    return nullptr;
  }

  /// Only what is proved or given up.
  std::optional<Prospect> findSettled(Uint128 key) const {
    const Prospect* const known = find(key);
    return known != nullptr && !known->isOpen() ? std::optional(*known) : std::nullopt;
  }

  /// Updates the key's entry, or else replaces the one that took less work.
  void store(Uint128 key, const Prospect& prospect, uint64_t nodes) {
    auto& [first, second] = bucketOf(key).entries;
    const bool takesFirst =
        holds(first, key) || (!holds(second, key) && first.worth <= second.worth);
    Entry& entry = takesFirst ? first : second;
    const uint32_t worth = *generation_ << kEffortBits | std::bit_width(nodes);
    entry = {highHalf(key), static_cast<uint32_t>(key),
             holds(entry, key) ? std::max(worth, entry.worth) : worth, prospect};
  }

  /// Forgets every entry, at once.
  void clear() { ++*generation_; }
  uint32_t generation() const { return *generation_; }

 private:
  static constexpr int kEffortBits = 7;

  struct Entry {
    uint64_t high;
    uint32_t low;

    /// The generation, above the effort.
    uint32_t worth;
    Prospect prospect;
  };

  struct alignas(64) Bucket {
    std::array<Entry, 2> entries;
  };

  bool holds(const Entry& entry, Uint128 key) const {
    return entry.high == highHalf(key) && entry.low == static_cast<uint32_t>(key) &&
           entry.worth >> kEffortBits == *generation_;
  }
  Bucket& bucketOf(Uint128 key) const {
    return buckets_[scaleToRange(lowHalf(key), buckets_.size())];
  }

  uint32_t* generation_;
  std::span<Bucket> buckets_;
};

}  // namespace kinrow
