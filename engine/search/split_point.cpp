#include "engine/search/split_point.h"

#include <mutex>

#include "engine/base/assertion.h"

namespace kinrow {
namespace {

/// Deep nodes have the longest tasks. Where a cutoff is expected, a second move is often not
/// needed.
uint8_t worthOfJoining(const Node& node) {
  return static_cast<uint8_t>(std::clamp(node.depth / kPly, 1, 127) + (node.isCutNode ? 0 : 128));
}

}  // namespace

std::optional<Task> SplitPoint::open(const Site& site, const SplitPoint* parent, Offer& offer) {
  const std::scoped_lock lock(lock_);
  KINROW_ASSERT(!hasHelpers() && offer == 0 && !site.node->hasCutoff());
  site_ = site;
  parent_ = parent;
  offer_ = &offer;
  hasCutoff_.store(false, std::memory_order_relaxed);
  hasHadHelpers_.store(false, std::memory_order_relaxed);
  const std::optional<Task> task = nextTask();
  if (task) offer.store(worthOfJoining(*site.node), std::memory_order_release);
  return task;
}

std::optional<Task> SplitPoint::join(const SplitPoint* ancestor) {
  const std::scoped_lock lock(lock_);
  if (!isOpen() || !liesBelow(ancestor)) return std::nullopt;
  const std::optional<Task> task = nextTask();
  if (task) {
    ++helpers_;
    hasHadHelpers_ = true;
  }
  return task;
}

std::optional<Task> SplitPoint::report(Square move, int score, const Variation& rest) {
  const std::scoped_lock lock(lock_);
  Node& node = *site_.node;
  if (node.hasCutoff()) return std::nullopt;
  if (node.record(move, score) && node.onPv) site_.picker->keepLine(node, rest);
  if (node.hasCutoff()) {
    hasCutoff_ = true;
    offer_->store(0, std::memory_order_relaxed);
  }
  return isOpen() ? nextTask() : std::nullopt;
}

void SplitPoint::close() {
  const std::scoped_lock lock(lock_);
  offer_->store(0, std::memory_order_relaxed);
}

bool SplitPoint::isAborted() const {
  return hasCutoff_ || (parent_ != nullptr && parent_->isAborted());
}

std::optional<Task> SplitPoint::nextTask() {
  if (const std::optional<PickedMove> picked = site_.picker->next(*site_.node)) {
    return Task{*site_.node, *picked};
  }
  offer_->store(0, std::memory_order_relaxed);
  return std::nullopt;
}

bool SplitPoint::liesBelow(const SplitPoint* ancestor) const {
  return parent_ == ancestor || (parent_ != nullptr && parent_->liesBelow(ancestor));
}

}  // namespace kinrow
