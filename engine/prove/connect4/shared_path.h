#pragma once

#include "engine/base/fixed_vector.h"
#include "engine/prove/score.h"

namespace kinrow {

/// The nodes that one thread is inside and that others may be working on too. Once another has
/// settled one of them, all the work below it is wasted, so the thread gives that up.
template <class Table>
class SharedPath {
 public:
  /// Also looks whether this node or one above it has been settled.
  void enter(const typename Table::Place& place, int threshold) {
    tests_.push({place, threshold});
    for (int depth = 0; depth < tests_.size() && !isOvertaken(); ++depth) {
      const ScoreRange known = Table::find(tests_[depth].place);
      const bool reached = known.lower >= tests_[depth].threshold;
      if (!reached && known.upper >= tests_[depth].threshold) continue;
      settledDepth_ = depth;
      settledScore_ = reached ? known.lower : known.upper;
    }
  }

  /// Until the settled node is left, every result is void.
  bool isOvertaken() const { return settledDepth_ >= 0; }

  /// The node's score: the one given, or the other thread's.
  int leave(int score) {
    tests_.pop();
    if (settledDepth_ != tests_.size()) return score;
    settledDepth_ = -1;
    return settledScore_;
  }

 private:
  struct Test {
    typename Table::Place place;
    int threshold;
  };

  FixedVector<Test, 128> tests_;
  int settledDepth_ = -1;
  int settledScore_ = 0;
};

}  // namespace kinrow
