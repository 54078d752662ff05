#pragma once

#include <condition_variable>
#include <mutex>

#include "engine/prove/certificate/threat_proof_writer.h"
#include "engine/prove/deep/job_choice.h"
#include "engine/prove/deep/journal.h"
#include "engine/prove/scheduler.h"
#include "engine/runtime/report.h"

namespace kinrow {

/// Proves wins that need many quiet moves, on a board without gravity. The adviser chooses the
/// attacker's moves, the VCT search closes the leaves, and its zones dispose of distant replies.
/// The threads take the leaves of one graph.
class DeepSolver {
 public:
  /// Reads the journals that the limits name, and throws Error for a bad one.
  DeepSolver(Scheduler& provers, const Resources& resources, const AdviserMaker& makeAdviser,
             const Position& position, const Limits& limits);

  /// Works for about this many nodes on each thread, and then finishes the jobs in hand. False if
  /// there is nothing more that it can do.
  bool advance(uint64_t budget);

  /// Whether the adviser sees a side win, or nearly.
  bool isHopeful() const;

  /// With a line if it is proved, and else with what is left.
  Report report();

  /// Only once it is proved.
  std::string certificate();

  void removeJournal() const;

 private:
  const GoalNode::Edge& likelierRoot() const;
  void work(DeepWorker& worker, uint64_t lastNode);
  void record(std::span<const Finding> findings);
  bool needsFreshStore() const;

  Scheduler& provers_;
  ThreadPool& pool_;
  const AdviserMaker& makeAdviser_;
  const Position position_;
  const Shard shard_;
  const size_t mostBytes_;
  const WarningHandler warn_;
  std::vector<DeepWorker> workers_;

  /// Guards all that follows, while the threads work.
  std::mutex mutex_;
  std::condition_variable jobDone_;
  GoalGraph graph_;
  ThreatProofWriter writer_{graph_.strategies()};
  std::optional<Journal> journal_;

  /// That the side to move wins, and that he loses.
  GoalNode::Edge win_{};
  GoalNode::Edge loss_{};
  int jobsInHand_ = 0;
  bool isOutOfWork_ = false;
};

}  // namespace kinrow
