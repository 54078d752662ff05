#pragma once

#include <functional>
#include <vector>

#include "engine/prove/deep/deep_worker.h"
#include "engine/prove/deep/goal_graph.h"

namespace kinrow {

/// Best-first search's way down the graph: the attacker's cheapest move, and the defender's dearest
/// reply that no other thread has, which is the likeliest to hold.
class JobChoice {
 public:
  using Recorder = std::function<void(const Finding&)>;

  /// `record` must make the graph learn. Of the first replies, only the shard's are looked at.
  JobChoice(GoalGraph& graph, Shard shard, Recorder record)
      : graph_(graph), shard_(shard), record_(std::move(record)) {}

  /// Nothing if the root is proved or all its useful work is taken.
  std::optional<DeepJob> choose(GoalNode& root);

  /// From the root to the job's node.
  const std::vector<GoalNode*>& path() const { return path_; }

 private:
  std::optional<DeepJob> descend(GoalNode& node);
  std::optional<DeepJob> chooseMove(GoalNode& node);
  std::optional<DeepJob> chooseReply(GoalNode& node);

  GoalGraph& graph_;
  Shard shard_;
  Recorder record_;
  std::vector<GoalNode*> path_;
};

}  // namespace kinrow
