#pragma once

#include <atomic>
#include <optional>
#include <span>

#include "engine/runtime/spin_lock.h"
#include "engine/search/move_picker.h"

namespace kinrow {

/// One move to search, with its node as that stood when the move was handed out.
struct Task {
  Node node;
  PickedMove picked;
};

/// A node that its owner shares: any thread may join as a helper, and take moves from it.
class alignas(64) SplitPoint {
 public:
  /// It all belongs to the owner, who keeps it until the last helper has left.
  struct Site {
    Node* node = nullptr;
    MovePicker* picker = nullptr;

    /// The moves from the root.
    std::span<const Square> path;

    /// The reply that refuted the node's last move.
    Square killer = kNoSquare;
  };

  /// How much a helper is wanted: 0 if no move is left.
  using Offer = std::atomic<uint8_t>;

  /// The owner's first task, if there is a move. `parent` is the nearest split point above, or
  /// null.
  std::optional<Task> open(const Site& site, const SplitPoint* parent, Offer& offer);

  /// A helper's first task, if there is one and the split point lies below `ancestor`. Every split
  /// point lies below null. With a task, the helper must `leave` later.
  std::optional<Task> join(const SplitPoint* ancestor);
  void leave() { helpers_.fetch_sub(1, std::memory_order_release); }

  /// Takes a move's score and the play after it. The next task, unless the node needs no more.
  std::optional<Task> report(Square move, int score, const Variation& rest);

  /// Hands out no more moves.
  void close();

  /// Whether it, or a split point above it, has had a cutoff, so that all work on it is in vain.
  bool isAborted() const;

  bool hasCutoff() const { return hasCutoff_; }
  bool hasHadHelpers() const { return hasHadHelpers_; }
  bool hasHelpers() const { return helpers_.load(std::memory_order_acquire) > 0; }
  const Site& site() const { return site_; }

 private:
  std::optional<Task> nextTask();
  bool liesBelow(const SplitPoint* ancestor) const;
  bool isOpen() const { return offer_->load(std::memory_order_relaxed) > 0; }

  SpinLock lock_;
  std::atomic<bool> hasCutoff_ = false;
  std::atomic<bool> hasHadHelpers_ = false;
  std::atomic<int> helpers_ = 0;
  Offer* offer_ = nullptr;
  const SplitPoint* parent_ = nullptr;
  Site site_;
};

}  // namespace kinrow
