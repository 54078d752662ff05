#pragma once

#include <algorithm>

#include "engine/base/assertion.h"
#include "engine/prove/connect4/connect4_node.h"

namespace kinrow {

/// The moves that are still to be searched, as ratings.
class ColumnQueue {
 public:
  static int columnOf(uint32_t rating) { return static_cast<int>(rating % (1 << kColumnBits)); }
  static bool wasDeferred(uint32_t rating) { return rating >> kColumnBits == 0; }

  bool empty() const { return size_ == 0; }

  void pushIf(bool wanted, uint32_t rating) {
    KINROW_ASSERT(size_ < kColumnLanes);
    ratings_[size_] = rating;
    size_ += wanted ? 1 : 0;
  }

  /// Puts a move back, behind all the others.
  void defer(uint32_t rating) { pushIf(true, columnOf(rating)); }

  /// Most nodes end after one move, so sorting them all would be wasted.
  uint32_t pop() {
    KINROW_ASSERT(!empty());
    uint32_t best = ratings_[--size_];
    for (int at = 0; at < size_; ++at) {
      const uint32_t other = ratings_[at];
      ratings_[at] = std::min(other, best);
      best = std::max(other, best);
    }
    return best;
  }

 private:
  std::array<uint32_t, kColumnLanes> ratings_;
  int size_ = 0;
};

}  // namespace kinrow
