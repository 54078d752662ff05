#pragma once

#include <atomic>
#include <cstdint>

#include "engine/base/assertion.h"

namespace kinrow {

/// A sequence lock on which nobody waits, for a table entry of several words: a read that overlaps
/// a write is a miss, and a write that meets another is dropped. The words must be atomic, loaded
/// with acquire and stored with release. Zeroed memory is an open lock.
class SequenceLock {
 public:
  /// Odd during a write.
  using Version = uint32_t;

  Version beginRead() const { return version_.load(std::memory_order_acquire); }

  /// Whether all that was read since `beginRead` belongs together.
  bool endRead(Version began) const { return began % 2 == 0 && beginRead() == began; }

  /// False if another thread is writing.
  bool tryLock() {
    Version open = version_.load(std::memory_order_relaxed) & ~1U;
    return version_.compare_exchange_strong(open, open + 1);
  }

  void unlock() {
    const Version held = version_.load(std::memory_order_relaxed);
    KINROW_ASSERT(held % 2 == 1);
    version_.store(held + 1, std::memory_order_release);
  }

 private:
  std::atomic<Version> version_;
};

}  // namespace kinrow
