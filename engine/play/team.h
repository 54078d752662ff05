#pragma once

#include <array>
#include <vector>

#include "engine/play/fork.h"
#include "engine/runtime/stop_control.h"

// How threads divide one tree. Once a deep node's first move has failed to cut, the node becomes a
// fork, and idle threads take its other moves.

namespace kinrow {

/// What the threads of one search have in common.
struct Team {
  /// Nodes further from the root are not shared.
  static constexpr int kPliesShared = 64;

  /// A thread's forks, by their plies. The offers lie in one cache line, for idle threads to watch.
  struct Forks {
    alignas(64) std::array<Fork::Offer, kPliesShared> offers{};
    std::array<Fork, kPliesShared> atPly;
  };

  explicit Team(int threads) : forks(threads) {}

  std::vector<Forks> forks;

  /// Counts the cuts that may have voided another thread's task. Every node reads it.
  alignas(64) std::atomic<uint32_t> cuts = 0;
};

/// A search that can take tasks.
class TaskSearch {
 public:
  /// Plays on to the site, which lies below the position at hand.
  virtual void enter(const Fork::Site& site) = 0;
  virtual void returnTo(int ply) = 0;

  virtual int scoreTask(const Task& task) = 0;

  /// The play that is expected after the move just scored.
  virtual const Variation& lineAfterMove() = 0;

 protected:
  ~TaskSearch() = default;
};

/// One thread's part in a team.
class Teammate {
 public:
  Teammate(Team& team, int worker, TaskSearch& search)
      : team_(team), worker_(worker), isAlone_(team.forks.size() == 1), search_(search) {}

  bool mayShare(const Node& node, int ply) const {
    return !isAlone_ && node.tried > 0 && node.depth >= kDepthToShare && ply < Team::kPliesShared;
  }

  /// Searches the rest of the site's moves with any thread that joins, and waits for them all.
  void share(const Fork::Site& site, NodeCounter& counter);

  /// Joins other threads' forks, from the root, until `done` is set.
  void help(NodeCounter& counter, const std::atomic<bool>& done);

  /// Whether a cut has made the task at hand needless. From then on its scores are void.
  bool isCalledOff() const { return isCalledOff_; }
  bool checkCalledOff() {
    if (team_.cuts.load(std::memory_order_relaxed) != cutsSeen_) [[unlikely]] {
      review();
    }
    return isCalledOff_;
  }

 private:
  void workAt(Fork& fork, Task first, NodeCounter& counter);
  bool helpBelow(const Fork* ancestor, NodeCounter& counter);
  void review();

  Team& team_;
  int worker_;
  bool isAlone_;
  TaskSearch& search_;
  size_t looks_ = 0;

  /// The fork that the task at hand came from, or null.
  const Fork* fork_ = nullptr;
  uint32_t cutsSeen_ = 0;
  bool isCalledOff_ = false;
};

}  // namespace kinrow
