#pragma once

#include <array>
#include <atomic>
#include <optional>

#include "engine/base/bits.h"
#include "engine/game/position.h"
#include "engine/runtime/stop_control.h"

namespace kinrow {

/// The answer to a null-window test.
struct Bound {
  /// If this reaches the threshold, the exact score is at least this. If not, it is at most this.
  int score = 0;

  /// A move that secures the score, if it reached the threshold.
  Cell move;
};

/// One thread's exact negamax for one game.
class ExactSearch {
 public:
  virtual ~ExactSearch() = default;

  /// Tests whether a position that is not over scores at least `threshold`. Nothing if stopped.
  virtual std::optional<Bound> test(const Position& position, int threshold,
                                    NodeCounter& counter) = 0;
};

/// Shows which positions some thread is working on, so that the others take a sibling first. It is
/// only advice: a lost mark costs time, never correctness.
class WorkMarks {
 public:
  bool isTaken(uint64_t key) const { return slotOf(key).load(std::memory_order_relaxed) == key; }
  void take(uint64_t key) { slotOf(key).store(key, std::memory_order_relaxed); }
  void release(uint64_t key) { slotOf(key).store(0, std::memory_order_relaxed); }

 private:
  std::atomic<uint64_t>& slotOf(uint64_t key) const {
    return slots_[scaleToRange(key * kGoldenMultiplier, slots_.size())];
  }

  mutable std::array<std::atomic<uint64_t>, 4096> slots_{};
};

}  // namespace kinrow
