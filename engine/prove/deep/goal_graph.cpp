#include "engine/prove/deep/goal_graph.h"

#include <utility>

#include "engine/base/assertion.h"
#include "engine/game/symmetry.h"
#include "engine/prove/deep/costs.h"

namespace kinrow {

double GoalNode::costOfNextAttempt() const {
  const bool hasNoMoveLeft = effort > 0 && !advice.move;
  if (hasNoMoveLeft) return deep::kHopeless;
  return deep::costOf(advice.points) *
         (edges.empty() ? 1 : deep::kPatience / 100.0 * std::pow(std::ssize(edges), 2));
}

uint32_t effortFor(const GoalNode& node, const GoalNode* parent) {
  const uint32_t own = deep::effortFor(node.advice.points);
  if (parent == nullptr || !node.edges.empty()) return own;
  // Until it sees more than the parent's search saw, it may be throwing the lead away.
  const int promised = std::min(parent->advice.points + deep::kProgress, Estimate::kSlowestWin);
  if (node.advice.points >= promised) return own;
  return std::max<uint32_t>(own, uint64_t{parent->effort} * deep::kHeritagePercent / 100);
}

bool isUnripe(const GoalNode& reply, const GoalNode& parent) {
  const bool hasMove = reply.effort == 0 || reply.advice.move;
  return reply.edges.empty() && hasMove &&
         2 * reply.effort < std::min(effortFor(reply, &parent), parent.effort);
}

GoalNode::Edge GoalGraph::reach(const GoalKey& goal) {
  const Game& game = strategies_.game();
  uint64_t symmetricHash = UINT64_MAX;
  for (int symmetry = 0; symmetry < symmetryCount(game); ++symmetry) {
    const GoalKey image = goal.image(game, symmetry);
    if (const auto known = nodes_.find(image); known != nodes_.end())
      return {kPass, symmetry, &known->second};
    symmetricHash = std::min(symmetricHash, image.hash());
  }
  auto& [key, node] = *nodes_.try_emplace(goal).first;
  node.goal = &key;
  node.symmetricHash = symmetricHash;
  refresh(node);
  constexpr size_t kBytesOfUpkeep = 96;
  bytesUsed_ += sizeof key + sizeof node + 2 * key.words().size() + kBytesOfUpkeep;
  return {kPass, 0, &node};
}

void GoalGraph::learn(const Finding& finding) {
  const GoalNode::Edge edge = reach(finding.goal);
  if (edge.node->isProved) return;
  learnOf(*edge.node, edge.symmetry == 0 ? finding : finding.image(edge.symmetry, strategies_));
  refresh(*edge.node);
}

void GoalGraph::learnOf(GoalNode& node, const Finding& finding) {
  const auto attempt =
      std::ranges::find(node.edges, finding.advice.move.value_or(kPass), &GoalNode::Edge::move);
  const auto advise = [&](GoalNode& whom) {
    if (finding.effort <= whom.effort) return;
    whom.advice = finding.advice;
    whom.effort = finding.effort;
    refresh(whom);
  };
  node.mostEffort = std::max(node.mostEffort, finding.effort);
  if (finding.kind == Finding::kWin) {
    settle(node, finding.strategy, finding.plies);
  } else if (finding.kind == Finding::kAdvice) {
    advise(attempt == node.edges.end() ? node : *attempt->node);
  } else if (finding.kind == Finding::kAttempt && attempt == node.edges.end()) {
    advise(link(node, *finding.advice.move));
    node.advice = {std::nullopt, finding.advice.points};
    node.effort = 0;
  } else if (finding.kind == Finding::kReplies && !node.hasReplies) {
    node.hasReplies = true;
    node.strategy = finding.strategy;
    node.plies = finding.plies;
    node.beaten = finding.beaten;
    for (const Cell move : finding.open) link(node, move);
  }
}

GoalNode& GoalGraph::link(GoalNode& node, Cell move) {
  GoalNode::Edge edge = reach(node.goal->after(strategies_.game(), move));
  edge.move = move;
  node.edges.push_back(edge);
  return *edge.node;
}

void GoalGraph::refresh(GoalNode& node) {
  if (node.isProved) return;
  node.isOr() ? refreshOr(node) : refreshAnd(node);
}

void GoalGraph::refreshAll() {
  std::vector<GoalNode*> all;
  all.reserve(nodes_.size());
  for (auto& [goal, node] : nodes_) all.push_back(&node);
  // Children first: they have more stones, or follow a pass.
  std::ranges::sort(all, std::greater(), [](const GoalNode* node) {
    return std::tuple(node->goal->words().size(), node->isOr(), node->symmetricHash);
  });
  for (GoalNode* const node : all) refresh(*node);
}

void GoalGraph::refreshOr(GoalNode& node) {
  const GoalNode* const last = std::exchange(node.inHand, nullptr);
  node.cost = node.costOfNextAttempt();
  double least =
      node.cost < deep::kHopeless ? node.cost * deep::distrustOf(node.advice.points) : HUGE_VAL;
  for (const GoalNode::Edge edge : node.edges) {
    if (edge.node->isProved)
      return settle(node, strategies_.addMove(edge.move, strategyOf(edge)), edge.node->plies + 1);
    const double price = edge.node->cost * deep::distrustOf(edge.node->advice.points) /
                         (edge.node == last ? deep::kLoyalty : 1);
    if (price >= least || edge.node->cost >= deep::kHopeless) continue;
    least = price;
    node.inHand = edge.node;
    node.cost = edge.node->cost;
  }
}

void GoalGraph::refreshAnd(GoalNode& node) {
  node.cost = deep::costOf(node.advice.points);
  if (!node.hasReplies) return;
  double all = 0;
  double ripe = 0;
  for (const GoalNode::Edge& edge : node.edges) {
    if (edge.node->isProved) {
      if (edge.move == kPass) node.strategy = strategyOf(edge);
      if (edge.move != kPass) node.beaten.push_back({edge.move, strategyOf(edge)});
      node.plies = std::max(node.plies, edge.node->plies + 1);
    } else {
      const double cost = edge.node->cost;
      all += cost;
      ripe += isUnripe(*edge.node, node) ? 0 : cost;
    }
  }
  std::erase_if(node.edges, [](const GoalNode::Edge& edge) { return edge.node->isProved; });
  node.cost = std::max(ripe, std::min(all, node.cost));
  node.cost = std::min(node.cost * deep::kGrowthPercent / 100, deep::kHopeless);
  if (!node.edges.empty()) return;
  std::erase_if(node.beaten, [&](const ListedReply& reply) { return reply.next == node.strategy; });
  std::ranges::sort(node.beaten, {}, &ListedReply::move);
  settle(node, strategies_.addReplies(node.strategy, node.beaten), node.plies);
}

void GoalGraph::settle(GoalNode& node, NodeId strategy, int plies) {
  KINROW_ASSERT(!node.isProved && plies > 0);
  node.isProved = true;
  node.cost = 0;
  node.strategy = strategy;
  node.plies = plies;
  node.beaten = std::vector<ListedReply>();
  node.edges = std::vector<GoalNode::Edge>();
  ++provedCount_;
}

}  // namespace kinrow
