#pragma once

#include <array>
#include <limits>
#include <span>

#include "engine/base/assertion.h"
#include "engine/base/bits.h"
#include "engine/prove/vct/proof_store.h"
#include "engine/runtime/sequence_lock.h"
#include "engine/runtime/table_memory.h"

namespace kinrow {

/// What is known of the attacker's win in one position.
struct ProofState {
  static constexpr float kInfinity = std::numeric_limits<float>::infinity();

  /// A guess at the work that a proof would still take: 0 once proved, infinite once disproved. A
  /// disproof says only that these attacks fail, so it is no verdict.
  float proofNumber = 1;

  /// Once proved, the answers from here on, and the attacker's move if it is his turn. Before that,
  /// `answers` may name a record that only lists the defences.
  AnswersId answers = kFinish;
  uint16_t move = kNoSquare;

  /// Once proved, the longest game.
  uint16_t plies = 0;

  static ProofState proved(Square move, AnswersId answers, int plies) {
    return {0, answers, static_cast<uint16_t>(move), static_cast<uint16_t>(plies)};
  }
  /// For a defence that Renju forbids.
  static ProofState unplayable() { return proved(kNoSquare, kFinish, 0); }
  static ProofState disproved() { return {kInfinity}; }

  bool isProved() const { return proofNumber == 0; }
  bool isDisproved() const { return proofNumber == kInfinity; }
  bool isOpen() const { return !isProved() && !isDisproved(); }
  Attack attack() const { return {kNoSquare, move, answers}; }
};

/// The transposition table of df-pn, which threads may share. Of a 128-bit hash, 96 bits are stored
/// and the rest pick the bucket.
class DfpnTable {
 public:
  /// All its state is in this memory, which starts as zeros.
  explicit DfpnTable(std::span<std::byte> memory)
      : generation_(viewAs<uint32_t>(memory).data()), buckets_(viewAs<Bucket>(memory).subspan(1)) {}

  void prefetch(Uint128 key) const { __builtin_prefetch(&bucketOf(key)); }

  std::optional<ProofState> find(Uint128 key) const {
    for (const Entry& entry : bucketOf(key).entries) {
      const SequenceLock::Version began = entry.lock.beginRead();
      if (!holds(entry, key)) continue;
      const ProofState state{entry.proofNumber, entry.answers, entry.move, entry.plies};
      if (entry.lock.endRead(began)) return state;
    }
    return std::nullopt;
  }

  /// Only what is proved or disproved.
  std::optional<ProofState> findSettled(Uint128 key) const {
    const std::optional<ProofState> known = find(key);
    return known && !known->isOpen() ? known : std::nullopt;
  }

  /// Updates the key's entry, or else replaces the one that took less work.
  void store(Uint128 key, const ProofState& state, uint64_t nodes) {
    KINROW_ASSERT(state.proofNumber >= 0 && (!state.isProved() || state.plies > 0));
    auto& [first, second] = bucketOf(key).entries;
    const bool takesFirst =
        holds(first, key) || (!holds(second, key) && first.worth <= second.worth);
    Entry& entry = takesFirst ? first : second;
    if (!entry.lock.tryLock()) return;
    const bool isUpdate = holds(entry, key);
    // Another thread may have proved it meanwhile.
    if (!isUpdate || entry.proofNumber != 0 || state.isProved()) {
      const uint32_t worth = *generation_ << kEffortBits | std::bit_width(nodes);
      put(entry.high, highHalf(key));
      put(entry.low, static_cast<uint32_t>(key));
      put(entry.worth, isUpdate ? std::max(worth, entry.worth.load()) : worth);
      put(entry.proofNumber, state.proofNumber);
      put(entry.answers, state.answers);
      put(entry.move, state.move);
      put(entry.plies, state.plies);
    }
    entry.lock.unlock();
  }

  /// Forgets every entry, at once. No other thread may be searching.
  void clear() { ++*generation_; }
  uint32_t generation() const { return *generation_; }

  /// For a checkpoint of 1.0.0, which has padding in place of the locks.
  void openLocks() {
    for (Bucket& bucket : buckets_) {
      for (Entry& entry : bucket.entries) {
        if (entry.lock.beginRead() % 2 == 1) entry.lock.unlock();
      }
    }
  }

 private:
  static constexpr int kEffortBits = 7;

  struct Entry {
    std::atomic<uint64_t> high;
    std::atomic<uint32_t> low;

    /// The generation, above the effort.
    std::atomic<uint32_t> worth;

    std::atomic<float> proofNumber;
    std::atomic<AnswersId> answers;
    std::atomic<uint16_t> move;
    std::atomic<uint16_t> plies;
    SequenceLock lock;
  };
  static_assert(sizeof(Entry) == 32);

  struct alignas(64) Bucket {
    std::array<Entry, 2> entries;
  };

  template <class Word>
  static void put(std::atomic<Word>& word, Word value) {
    word.store(value, std::memory_order_release);
  }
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
