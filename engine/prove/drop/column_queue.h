#pragma once

#include <algorithm>

#include "engine/prove/drop/drop_node.h"

namespace kinrow {

/// The moves that are still to be searched, as promises.
class ColumnQueue {
 public:
  static int columnOf(uint32_t promise) { return static_cast<int>(promise % (1 << kColumnBits)); }
  static bool wasDeferred(uint32_t promise) { return promise >> kColumnBits == 0; }

  bool empty() const { return size_ == 0; }

  void pushIf(bool wanted, uint32_t promise) {
    promises_[size_] = promise;
    size_ += wanted ? 1 : 0;
  }

  /// Puts a move back, behind all the others.
  void defer(uint32_t promise) { pushIf(true, columnOf(promise)); }

  /// Most nodes end after one move, so sorting them all would be wasted.
  uint32_t pop() {
    uint32_t best = promises_[--size_];
    for (int at = 0; at < size_; ++at) {
      const uint32_t other = promises_[at];
      promises_[at] = std::min(other, best);
      best = std::max(other, best);
    }
    return best;
  }

 private:
  std::array<uint32_t, kColumnLanes> promises_;
  int size_ = 0;
};

}  // namespace kinrow
