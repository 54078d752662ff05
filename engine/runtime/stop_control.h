#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <thread>

#include "engine/runtime/time_budget.h"

namespace kinrow {

constexpr uint64_t kNoNodeLimit = std::numeric_limits<uint64_t>::max();

/// Decides when a search must end. Every algorithm on every thread polls the same one.
class StopControl {
 public:
  using Clock = std::function<Microseconds()>;

  /// The clock is replaced only by tests.
  explicit StopControl(Clock clock = {});

  /// Begins a search. No other may be running.
  void start(const Limits& limits, const TimeBudget& budget);

  void stop();
  void ponderHit();

  /// Adds the nodes to the total, checks the hard limits, and tells whether to stop.
  bool poll(uint64_t newNodes);
  bool isStopped() const { return stopped_.load(std::memory_order_relaxed); }

  /// Whether the soft limit, stretched by this factor, has passed.
  bool isPastSoftLimit(double stretch) const;
  bool hasSoftLimit() const { return budget_.soft.has_value(); }

  /// Whether time counts now, so that thinking about a forced move would waste it.
  bool isOnTheClock() const { return budget_.hard && !pondering_; }

  /// Blocks while an infinite or ponder search may not yet give its result.
  void holdResult();

  uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  uint64_t nodesLeft() const { return nodeLimit_ - std::min(nodeLimit_, nodes()); }
  Microseconds elapsed() const { return clock_() - started_; }

 private:
  bool isCancelled() const { return cancel_ != nullptr && cancel_->load(); }
  Microseconds timeOnClock() const { return clock_() - clockStarted_.load(); }

  Clock clock_;
  TimeBudget budget_;
  Microseconds started_{};
  uint64_t nodeLimit_ = kNoNodeLimit;
  const std::atomic<bool>* cancel_ = nullptr;
  std::function<void()> onPoll_;
  std::thread::id starter_;
  bool infinite_ = false;

  std::atomic<Microseconds> clockStarted_{};
  std::atomic<bool> pondering_ = false;
  std::atomic<bool> stopped_ = false;
  std::atomic<uint64_t> nodes_ = 0;

  std::mutex mutex_;
  std::condition_variable released_;
  bool stopRequested_ = false;
};

/// Counts one thread's nodes for one stretch of work, and polls the StopControl now and then.
class NodeCounter {
 public:
  /// The work also ends once it has taken `budget` nodes, or when `done` is set.
  explicit NodeCounter(StopControl& control, uint64_t budget = kNoNodeLimit,
                       const std::atomic<bool>* done = nullptr)
      : control_(control), budget_(budget), done_(done) {
    poll();
  }
  ~NodeCounter() { flush(); }
  NodeCounter(const NodeCounter&) = delete;
  NodeCounter& operator=(const NodeCounter&) = delete;

  /// Counts a node, and tells whether to stop.
  bool tick() {
    if (++count_ >= nextPoll_) [[unlikely]] {
      poll();
    }
    return stopped_;
  }

  /// Once this is true, every result that is still being worked out is void.
  bool isStopped() const { return stopped_; }
  uint64_t count() const { return count_; }
  uint64_t budget() const { return budget_; }

  /// Adds the latest nodes to the StopControl's total.
  bool flush();

  /// Brings `isStopped` up to date at once.
  void poll();

 private:
  StopControl& control_;
  uint64_t budget_;
  const std::atomic<bool>* done_;
  uint64_t count_ = 0;
  uint64_t flushed_ = 0;
  uint64_t nextPoll_ = 0;
  bool stopped_ = false;
};

}  // namespace kinrow
