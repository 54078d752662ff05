#include "engine/runtime/stop_control.h"

#include <algorithm>
#include <utility>

#include "engine/base/assertion.h"

namespace kinrow {
namespace {

Microseconds steadyTime() {
  return duration_cast<Microseconds>(std::chrono::steady_clock::now().time_since_epoch());
}

}  // namespace

StopControl::StopControl(Clock clock) : clock_(clock ? std::move(clock) : steadyTime) {}

void StopControl::start(const Limits& limits, const TimeBudget& budget) {
  KINROW_ASSERT(!budget.soft || budget.soft <= budget.hard);
  const std::scoped_lock lock(mutex_);
  budget_ = limits.infinite ? TimeBudget() : budget;
  started_ = clock_();
  clockStarted_ = started_;
  nodeLimit_ = limits.nodes.value_or(kNoNodeLimit);
  cancel_ = limits.cancel;
  onPoll_ = limits.onPoll;
  starter_ = std::this_thread::get_id();
  infinite_ = limits.infinite;
  pondering_ = limits.ponder;
  stopRequested_ = false;
  stopped_ = false;
  nodes_ = 0;
}

void StopControl::stop() {
  const std::scoped_lock lock(mutex_);
  stopRequested_ = true;
  stopped_ = true;
  released_.notify_all();
}

void StopControl::ponderHit() {
  const std::scoped_lock lock(mutex_);
  if (!pondering_) return;
  clockStarted_ = clock_();
  pondering_ = false;
  released_.notify_all();
}

bool StopControl::poll(uint64_t newNodes) {
  if (onPoll_ && std::this_thread::get_id() == starter_) onPoll_();
  const uint64_t total = nodes_.fetch_add(newNodes, std::memory_order_relaxed) + newNodes;
  if (total >= nodeLimit_ || isCancelled() || (isOnTheClock() && timeOnClock() >= budget_.hard)) {
    stopped_ = true;
  }
  return isStopped();
}

bool StopControl::isPastSoftLimit(double stretch) const {
  // Time spent pondering the move that was then played is thinking already done.
  return budget_.soft && !pondering_ && elapsed() >= *budget_.soft * stretch;
}

void StopControl::holdResult() {
  std::unique_lock lock(mutex_);
  while ((infinite_ || pondering_) && !stopRequested_ && !isCancelled()) {
    // Setting the cancel flag wakes nobody.
    released_.wait_for(lock, Milliseconds(cancel_ != nullptr ? 5 : 1000));
  }
}

bool NodeCounter::flush() {
  KINROW_ASSERT(flushed_ <= count_);
  return control_.poll(count_ - std::exchange(flushed_, count_));
}

void NodeCounter::poll() {
  // Each of the first nodes may touch a new huge page of the table, which can take milliseconds.
  const uint64_t interval = std::min<uint64_t>(1 + count_ / 64, 512);
  stopped_ = flush() || count_ >= budget_ || (done_ != nullptr && done_->load());
  nextPoll_ = count_ + std::min({interval, control_.nodesLeft(), budget_ - count_});
}

}  // namespace kinrow
