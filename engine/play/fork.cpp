#include "engine/play/fork.h"

#include <mutex>

namespace kinrow {
namespace {

/// Deep nodes have the longest tasks. Where a cut is expected, a second move is often not needed.
uint8_t worthOfJoining(const Node& node) {
  return static_cast<uint8_t>(std::clamp(node.depth / kPly, 1, 127) + (node.expectsCut ? 0 : 128));
}

}  // namespace

std::optional<Task> Fork::open(const Site& site, const Fork* parent, Offer& offer) {
  const std::scoped_lock lock(lock_);
  site_ = site;
  parent_ = parent;
  offer_ = &offer;
  isCut_.store(false, std::memory_order_relaxed);
  hasHadGuests_.store(false, std::memory_order_relaxed);
  const std::optional<Task> task = nextTask();
  if (task) offer.store(worthOfJoining(*site.node), std::memory_order_release);
  return task;
}

std::optional<Task> Fork::join(const Fork* ancestor) {
  const std::scoped_lock lock(lock_);
  if (!isOpen() || !liesBelow(ancestor)) return std::nullopt;
  const std::optional<Task> task = nextTask();
  if (task) {
    ++guests_;
    hasHadGuests_ = true;
  }
  return task;
}

std::optional<Task> Fork::report(Square move, int score, const Variation& rest) {
  const std::scoped_lock lock(lock_);
  Node& node = *site_.node;
  if (node.isCut()) return std::nullopt;
  if (node.record(move, score) && node.onPv) site_.agenda->keepLine(node, rest);
  if (node.isCut()) {
    isCut_ = true;
    offer_->store(0, std::memory_order_relaxed);
  }
  return isOpen() ? nextTask() : std::nullopt;
}

void Fork::close() {
  const std::scoped_lock lock(lock_);
  offer_->store(0, std::memory_order_relaxed);
}

bool Fork::isVoid() const {
  return isCut_ || (parent_ != nullptr && parent_->isVoid());
}

std::optional<Task> Fork::nextTask() {
  if (const std::optional<Turn> turn = site_.agenda->next(*site_.node)) {
    return Task{*site_.node, *turn};
  }
  offer_->store(0, std::memory_order_relaxed);
  return std::nullopt;
}

bool Fork::liesBelow(const Fork* ancestor) const {
  return parent_ == ancestor || (parent_ != nullptr && parent_->liesBelow(ancestor));
}

}  // namespace kinrow
