#pragma once

#include <atomic>
#include <thread>

#include "engine/base/assertion.h"
#include "engine/platform/spin_hint.h"

namespace kinrow {

/// Passes a wait that should be over sooner than a sleeping thread could be woken.
class Spinner {
 public:
  void spin() {
    // After a long wait, the awaited thread may be in need of this core.
    if (spins_ == kSpinsBeforeYielding) return std::this_thread::yield();
    ++spins_;
    spinHint();
  }

 private:
  static constexpr int kSpinsBeforeYielding = 256;

  int spins_ = 0;
};

/// A mutex for a few instructions' work.
class SpinLock {
 public:
  void lock() {
    for (Spinner spinner; isHeld_.exchange(true, std::memory_order_acquire);) {
      while (isHeld_.load(std::memory_order_relaxed)) spinner.spin();
    }
  }
  void unlock() {
    KINROW_ASSERT(isHeld_);
    isHeld_.store(false, std::memory_order_release);
  }

 private:
  std::atomic<bool> isHeld_ = false;
};

}  // namespace kinrow
