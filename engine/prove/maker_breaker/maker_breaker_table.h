#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <span>

#include "engine/base/assertion.h"
#include "engine/base/random.h"
#include "engine/prove/maker_breaker/window_board.h"
#include "engine/runtime/sequence_lock.h"
#include "engine/runtime/table_memory.h"

namespace kinrow {

/// Whether the attacker wins a position.
template <class Word>
struct AttackResult {
  /// The zone of a defence that also uses the defender's own threats.
  static constexpr Word kEverywhere = ~Word{0};

  bool attackerWins;

  /// If he does not: he would not even if he were given every empty cell outside this zone.
  Word zone = kEverywhere;

  /// A set of one cell: a move that gets the side to move what it wants. A lost defender gets his
  /// likeliest move, and a lost attacker none.
  Word move = 0;
};

/// The Maker-Breaker search's transposition table. Its key is the whole position.
template <class Word>
class MakerBreakerTable {
 public:
  using Stones = std::array<Word, 2>;

  explicit MakerBreakerTable(std::span<std::byte> memory) : buckets_(viewAs<Bucket>(memory)) {}

  static uint64_t hashOf(const Stones& stones) {
    uint64_t hash = 0;
    for (const Uint128 word : stones)
      hash = mixBits(hash + lowHalf(word) + kGoldenMultiplier * highHalf(word));
    return hash;
  }

  std::optional<AttackResult<Word>> find(const Stones& stones, Role toMove) const {
    for (const Entry& entry : bucketOf(stones).entries) {
      const SequenceLock::Version version = entry.lock.beginRead();
      const auto header = std::bit_cast<Header>(entry.header.load(std::memory_order_acquire));
      if (header.effort == 0 || header.toMove != toMove || entry.stones[0].load() != stones[0] ||
          entry.stones[1].load() != stones[1]) {
        continue;
      }
      const Word move = header.move == kNoMove ? 0 : Word{1} << header.move;
      const AttackResult<Word> found{header.attackerWins != 0, entry.zone.load(), move};
      if (entry.lock.endRead(version)) return found;
    }
    return std::nullopt;
  }

  /// The first entry of a bucket keeps what took most work, and the second what is newest.
  void store(const Stones& stones, Role toMove, const AttackResult<Word>& result, uint64_t nodes) {
    const Header header{
        static_cast<uint8_t>(1 + std::bit_width(nodes)), toMove, result.attackerWins,
        static_cast<uint8_t>(result.move == 0 ? kNoMove : lowestIndex(result.move))};
    KINROW_ASSERT(!hasSeveralBits(result.move));
    auto& entries = bucketOf(stones).entries;
    const auto kept = std::bit_cast<Header>(entries[0].header.load(std::memory_order_relaxed));
    Entry& entry = entries[header.effort < kept.effort];
    if (!entry.lock.tryLock()) return;
    entry.header.store(std::bit_cast<uint32_t>(header), std::memory_order_release);
    entry.stones[0].store(stones[0]);
    entry.stones[1].store(stones[1]);
    entry.zone.store(result.zone);
    entry.lock.unlock();
  }

 private:
  static constexpr int kNoMove = 255;

  struct Header {
    /// Zero in an empty entry.
    uint8_t effort;
    Role toMove;
    uint8_t attackerWins;
    uint8_t move;
  };

  class SharedWord {
   public:
    Word load() const {
      Uint128 word = 0;
      for (const auto& part : parts_) word = word << 64 | part.load(std::memory_order_acquire);
      return static_cast<Word>(word);
    }
    void store(Uint128 word) {
      for (size_t at = parts_.size(); at-- > 0; word >>= 64) {
        parts_[at].store(lowHalf(word), std::memory_order_release);
      }
    }

   private:
    std::array<std::atomic<uint64_t>, sizeof(Word) / 8> parts_;
  };

  struct Entry {
    SequenceLock lock;
    std::atomic<uint32_t> header;
    std::array<SharedWord, 2> stones;
    SharedWord zone;
  };

  struct alignas(64) Bucket {
    std::array<Entry, 2> entries;
  };

  Bucket& bucketOf(const Stones& stones) const {
    return buckets_[scaleToRange(hashOf(stones), buckets_.size())];
  }

  std::span<Bucket> buckets_;
};

}  // namespace kinrow
