#pragma once

#include <array>
#include <atomic>

#include "engine/base/bits.h"

namespace kinrow {

/// Simplified ABDADA: marks the positions that some thread is working on, so that the others take a
/// sibling first. It is only advice: a lost mark costs time, never correctness.
class AbdadaMarks {
 public:
  bool isBusy(uint64_t key) const { return slotOf(key).load(std::memory_order_relaxed) == key; }
  void setBusy(uint64_t key) { slotOf(key).store(key, std::memory_order_relaxed); }
  void clear(uint64_t key) { slotOf(key).store(0, std::memory_order_relaxed); }

 private:
  std::atomic<uint64_t>& slotOf(uint64_t key) const {
    return slots_[scaleToRange(key * kGoldenMultiplier, slots_.size())];
  }

  mutable std::array<std::atomic<uint64_t>, 4096> slots_{};
};

}  // namespace kinrow
