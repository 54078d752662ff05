#pragma once

#include <atomic>
#include <optional>
#include <span>

#include "engine/play/agenda.h"
#include "engine/runtime/spin_lock.h"

namespace kinrow {

/// One move to search, with its node as that stood when the move was handed out.
struct Task {
  Node node;
  Turn turn;
};

/// A node that its owner shares: any thread may join as a guest, and take moves from it.
class alignas(64) Fork {
 public:
  /// It all belongs to the owner, who keeps it until the last guest has left.
  struct Site {
    Node* node = nullptr;
    Agenda* agenda = nullptr;

    /// The moves from the root.
    std::span<const Square> path;

    /// The reply that refuted the node's last move.
    Square killer = kNoSquare;
  };

  /// How much a guest is wanted: 0 if no move is left.
  using Offer = std::atomic<uint8_t>;

  /// The owner's first task, if there is a move. `parent` is the nearest fork above, or null.
  std::optional<Task> open(const Site& site, const Fork* parent, Offer& offer);

  /// A guest's first task, if there is one and the fork lies below `ancestor`. Every fork lies
  /// below null. With a task, the guest must `leave` later.
  std::optional<Task> join(const Fork* ancestor);
  void leave() { guests_.fetch_sub(1, std::memory_order_release); }

  /// Takes a move's score and the play after it. The next task, unless the node needs no more.
  std::optional<Task> report(Square move, int score, const Variation& rest);

  /// Hands out no more moves.
  void close();

  /// Whether it, or a fork above it, has been cut, so that all work on it is in vain.
  bool isVoid() const;

  bool isCut() const { return isCut_; }
  bool hasHadGuests() const { return hasHadGuests_; }
  bool hasGuests() const { return guests_.load(std::memory_order_acquire) > 0; }
  const Site& site() const { return site_; }

 private:
  std::optional<Task> nextTask();
  bool liesBelow(const Fork* ancestor) const;
  bool isOpen() const { return offer_->load(std::memory_order_relaxed) > 0; }

  SpinLock lock_;
  std::atomic<bool> isCut_ = false;
  std::atomic<bool> hasHadGuests_ = false;
  std::atomic<int> guests_ = 0;
  Offer* offer_ = nullptr;
  const Fork* parent_ = nullptr;
  Site site_;
};

}  // namespace kinrow
