#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/base/assertion.h"
#include "engine/base/random.h"
#include "engine/board/square.h"

namespace kinrow {

/// Names the attacker's answers to every defence in some position.
using AnswersId = uint32_t;

/// Needs no record: the attacker has won, or completes a run whatever the defender plays.
constexpr AnswersId kFinish = 0;

/// A move of the attacker and how he goes on. As a part of a record, it also names the defence that
/// it answers. A defence that Renju forbids has no move.
struct Attack {
  uint16_t defence = kNoSquare;
  uint16_t move = kNoSquare;
  AnswersId answers = kFinish;

  bool exists() const { return move != kNoSquare; }
  friend bool operator==(const Attack&, const Attack&) = default;
};

/// One record: an attack for each defence that matters, and one for all the others.
struct Answers {
  Attack fallback;
  std::span<const Attack> listed;

  /// The longest game from here.
  int plies;

  Attack against(Square defence) const {
    const auto found = std::ranges::find(listed, defence, &Attack::defence);
    return found == listed.end() ? fallback : *found;
  }
};

/// The VCT search's proofs. A record names moves but no position, so equal ones are mostly
/// stored once, and a record never changes. Threads may share it.
class ProofStore {
 public:
  /// All its state is in this memory, which starts as zeros.
  explicit ProofStore(std::span<std::byte> memory);

  /// Nothing if the store is full. The fallback comes first.
  std::optional<AnswersId> add(std::span<const Attack> attacks, int plies);

  Answers operator[](AnswersId id) const {
    KINROW_ASSERT(id != kFinish && id + slots_[id].answers <= *used_);
    return {slots_[id + 1], slots_.subspan(id + 2, slots_[id].answers - 1), slots_[id].move};
  }

  /// The share of its room that is taken: 1 or more once a record has been refused.
  double load() const { return (*used_ + 1.0) / static_cast<double>(slots_.size()); }

  /// No other thread may be searching.
  void clear();

 private:
  std::atomic<uint32_t>* used_;

  /// By the hash of a record, the latest one that had it.
  std::span<std::atomic<AnswersId>> recent_;

  /// Each record is a slot that holds its plies and its length, and then its attacks.
  std::span<Attack> slots_;
};

}  // namespace kinrow
