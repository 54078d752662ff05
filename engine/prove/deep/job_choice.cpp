#include "engine/prove/deep/job_choice.h"

#include <utility>

#include "engine/prove/deep/costs.h"

namespace kinrow {

std::optional<DeepJob> JobChoice::choose(GoalNode& root) {
  while (true) {
    path_.clear();
    // On the way down, proofs that came by other paths are noticed, and may open other work.
    const size_t provedBefore = graph_.provedCount();
    std::optional<DeepJob> job = descend(root);
    if (job || graph_.provedCount() == provedBefore) return job;
  }
}

std::optional<DeepJob> JobChoice::descend(GoalNode& node) {
  graph_.refresh(node);
  if (node.isProved) return std::nullopt;
  path_.push_back(&node);
  std::optional<DeepJob> job = node.isOr() ? chooseMove(node) : chooseReply(node);
  if (job) return job;
  path_.pop_back();
  graph_.refresh(node);
  return std::nullopt;
}

std::optional<DeepJob> JobChoice::chooseMove(GoalNode& node) {
  const bool deservesReview = node.work > uint64_t{node.mostEffort} * deep::kWorkPerReview &&
                              std::cmp_less(node.mostEffort, deep::kMostEffort);
  if (node.inHand != nullptr && deservesReview && !node.isBusy) {
    return DeepJob{*node.goal, 4 * node.mostEffort, {}};
  }
  if (node.inHand != nullptr) return descend(*node.inHand);
  if (node.isBusy || (node.effort > 0 && !node.advice.move)) return std::nullopt;

  const uint32_t wanted = effortFor(node, path_.size() > 1 ? path_.rbegin()[1] : nullptr);
  if (2 * node.effort < wanted) {
    DeepJob job{*node.goal, std::clamp<uint32_t>(4 * node.effort, deep::kLeastEffort, wanted), {}};
    for (const GoalNode::Edge& edge : node.edges) job.attempts.push_back(edge.move);
    return job;
  }
  record_({Finding::kAttempt, *node.goal, kEndNode, 0, node.advice, node.effort});
  if (node.isProved) return std::nullopt;
  node.inHand = node.edges.back().node;
  return descend(*node.edges.back().node);
}

std::optional<DeepJob> JobChoice::chooseReply(GoalNode& node) {
  if (node.isBusy) return std::nullopt;
  if (!node.hasReplies)
    return DeepJob{*node.goal, std::max<uint32_t>(node.effort, deep::kLeastEffort), {}};

  const bool isFirst = path_.size() <= 2;
  std::vector<GoalNode*> replies;
  for (const GoalNode::Edge& edge : node.edges) {
    if (!isFirst || shard_.includes(edge.node->symmetricHash)) replies.push_back(edge.node);
  }
  const auto urgencyOf = [&](const GoalNode* reply) {
    const bool isInHand = reply == node.inHand;
    return std::tuple(isInHand && reply->cost < deep::kCostToFinish && !reply->edges.empty(),
                      reply->cost * (isInHand ? deep::kLoyalty : 1), reply->symmetricHash);
  };
  while (!replies.empty()) {
    GoalNode* const reply = *std::ranges::max_element(replies, {}, urgencyOf);
    if (std::optional<DeepJob> job = descend(*reply)) {
      node.inHand = reply;
      return job;
    }
    std::erase(replies, reply);
  }
  return std::nullopt;
}

}  // namespace kinrow
