#pragma once

#include <array>
#include <vector>

#include "engine/runtime/stop_control.h"
#include "engine/search/split_point.h"

// Young Brothers Wait: once a deep node's first move has failed to cause a cutoff, the node becomes
// a split point, and idle threads take its other moves as helpers.

namespace kinrow {

/// The split points of all the threads of one search.
struct SplitPointPool {
  /// Nodes further from the root are not shared.
  static constexpr int kSplitPlies = 64;

  /// A thread's split points, by their plies. The offers lie in one cache line, for idle threads to
  /// watch.
  struct Stack {
    alignas(64) std::array<SplitPoint::Offer, kSplitPlies> offers{};
    std::array<SplitPoint, kSplitPlies> atPly;
  };

  explicit SplitPointPool(int threads) : stacks(threads) {}

  std::vector<Stack> stacks;

  /// Counts the cutoffs that may have aborted another thread's task. Every node reads it.
  alignas(64) std::atomic<uint32_t> cutoffs = 0;
};

/// A search that can take tasks.
class TaskSearch {
 public:
  /// Plays on to the site, which lies below the position at hand.
  virtual void enter(const SplitPoint::Site& site) = 0;
  virtual void returnTo(int ply) = 0;

  virtual int scoreTask(const Task& task) = 0;

  /// The play that is expected after the move just scored.
  virtual const Variation& lineAfterMove() = 0;

 protected:
  ~TaskSearch() = default;
};

/// One thread's part in the parallel search: it splits its own nodes, and helps at others'.
class Splitter {
 public:
  Splitter(SplitPointPool& splitPoints, int worker, TaskSearch& search)
      : splitPoints_(splitPoints),
        worker_(worker),
        isAlone_(splitPoints.stacks.size() == 1),
        search_(search) {}

  bool maySplit(const Node& node, int ply) const {
    return !isAlone_ && node.tried > 0 && node.depth >= kMinSplitDepth &&
           ply < SplitPointPool::kSplitPlies;
  }

  /// Searches the rest of the site's moves with any thread that joins, and waits for them all.
  void split(const SplitPoint::Site& site, NodeCounter& counter);

  /// Joins other threads' split points, from the root, until `done` is set.
  void help(NodeCounter& counter, const std::atomic<bool>& done);

  /// Whether a cutoff has made the task at hand needless. From then on its scores are void.
  bool isAborted() const { return isAborted_; }
  bool pollAbort() {
    if (splitPoints_.cutoffs.load(std::memory_order_relaxed) != cutoffsSeen_) [[unlikely]] {
      refreshAbort();
    }
    return isAborted_;
  }

 private:
  void workAt(SplitPoint& point, Task first, NodeCounter& counter);
  bool helpBelow(const SplitPoint* ancestor, NodeCounter& counter);
  void refreshAbort();

  SplitPointPool& splitPoints_;
  int worker_;
  bool isAlone_;
  TaskSearch& search_;
  size_t looks_ = 0;

  /// The split point that the task at hand came from, or null.
  const SplitPoint* point_ = nullptr;
  uint32_t cutoffsSeen_ = 0;
  bool isAborted_ = false;
};

}  // namespace kinrow
