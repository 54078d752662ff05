#include "engine/search/parallel_search.h"

#include <utility>

#include "engine/base/assertion.h"

namespace kinrow {
namespace {

/// The split point from this ply on that most wants a helper, or null.
SplitPoint* bestOffered(SplitPointPool::Stack& stack, int firstPly) {
  SplitPoint* best = nullptr;
  int most = 0;
  for (int ply = firstPly; ply < SplitPointPool::kSplitPlies; ++ply) {
    const int offer = stack.offers[ply].load(std::memory_order_acquire);
    if (offer > most) best = &stack.atPly[ply];
    most = std::max(most, offer);
  }
  return best;
}

}  // namespace

void Splitter::split(const SplitPoint::Site& site, NodeCounter& counter) {
  KINROW_ASSERT(std::ssize(site.path) < SplitPointPool::kSplitPlies);
  SplitPointPool::Stack& own = splitPoints_.stacks[worker_];
  SplitPoint& point = own.atPly[site.path.size()];
  const std::optional<Task> first = point.open(site, point_, own.offers[site.path.size()]);
  if (!first) return;
  workAt(point, *first, counter);
  if (!point.hasHadHelpers()) return;

  // Helping only its own helpers keeps the owner free to go on as soon as they have finished.
  for (Spinner spinner; point.hasHelpers();) {
    if (!counter.isStopped() && helpBelow(&point, counter)) spinner = {};
    spinner.spin();
  }
  // A helper may have dropped its task, for a reason that this thread has yet to see.
  counter.poll();
  refreshAbort();
}

void Splitter::help(NodeCounter& counter, const std::atomic<bool>& done) {
  for (Spinner spinner; !done && !counter.isStopped(); spinner.spin()) {
    if (helpBelow(nullptr, counter)) spinner = {};
  }
}

void Splitter::workAt(SplitPoint& point, Task first, NodeCounter& counter) {
  const SplitPoint* const outer = std::exchange(point_, &point);
  for (std::optional<Task> task = first; task;) {
    const int score = search_.scoreTask(*task);
    if (isAborted_ || counter.isStopped()) {
      point.close();
      break;
    }
    task = point.report(task->picked.move, score, search_.lineAfterMove());
    if (!task && point.hasCutoff() && point.hasHadHelpers()) ++splitPoints_.cutoffs;
  }
  point_ = outer;
  if (isAborted_) refreshAbort();
}

/// Each call looks at one other thread, so a spin is short with any number of threads. False if
/// that thread had no task to give.
bool Splitter::helpBelow(const SplitPoint* ancestor, NodeCounter& counter) {
  const size_t threads = splitPoints_.stacks.size();
  const size_t other = (worker_ + 1 + looks_++ % (threads - 1)) % threads;
  const int home = ancestor != nullptr ? static_cast<int>(ancestor->site().path.size()) : 0;
  SplitPoint* const point = bestOffered(splitPoints_.stacks[other], home);
  const std::optional<Task> task = point != nullptr ? point->join(ancestor) : std::nullopt;
  if (!task) return false;
  if (point->isAborted()) {
    point->close();
  } else {
    search_.enter(point->site());
    workAt(*point, *task, counter);
  }
  point->leave();
  search_.returnTo(home);
  return true;
}

void Splitter::refreshAbort() {
  cutoffsSeen_ = splitPoints_.cutoffs;
  isAborted_ = point_ != nullptr && point_->isAborted();
}

}  // namespace kinrow
