#pragma once

#include <unordered_map>
#include <vector>

#include "engine/prove/deep/finding.h"

namespace kinrow {

/// A goal and what is known of it: an OR node if the attacker is to move, or else an AND node.
struct GoalNode {
  struct Edge {
    Cell move;

    /// Turns the position after the move into the node's.
    int symmetry;
    GoalNode* node;
  };

  bool isOr() const { return goal->attackerMoves(); }

  /// What proving an OR node's next advised move is expected to take.
  double costOfNextAttempt() const;

  const GoalKey* goal = nullptr;

  /// Shared by all images of the goal.
  uint64_t symmetricHash = 0;

  /// The nodes that a proof is still expected to take.
  double cost = 0;
  bool isProved = false;

  /// Once proved, the strategy. Before that, an AND node's fallback.
  NodeId strategy = kEndNode;
  int plies = 0;

  /// Of an OR node: the best move that is not yet attempted, and the nodes that went into finding
  /// it. Just after an attempt only the points are left. Of an AND node: what led to it.
  Advice advice;
  uint32_t effort = 0;

  /// Of an OR node: the most effort that one look at it has had, and the nodes spent below it.
  uint32_t mostEffort = 0;
  uint64_t work = 0;

  /// Of an AND node.
  bool hasReplies = false;
  std::vector<ListedReply> beaten;

  /// The attempts, or the replies that are still open.
  std::vector<Edge> edges;

  /// The attempt that the cost is of, if not the next one; or the reply that was last worked on.
  GoalNode* inHand = nullptr;

  /// A thread is working on this very node.
  bool isBusy = false;
};

/// The deep solver's AND/OR graph, in which transpositions and images meet.
class GoalGraph {
 public:
  explicit GoalGraph(const Game& game) : strategies_(game) {}

  /// Adds the goal unless an image of it is there. The edge has no move.
  GoalNode::Edge reach(const GoalKey& goal);

  /// Changes nothing where more is known already. The node's parents are not refreshed.
  void learn(const Finding& finding);

  /// Brings a node's cost and proof up to date with its children.
  void refresh(GoalNode& node);
  void refreshAll();

  /// The edge's node must be proved.
  NodeId strategyOf(const GoalNode::Edge& edge) {
    return strategies_.addMirror(edge.symmetry, edge.node->strategy);
  }

  StrategyGraph& strategies() { return strategies_; }
  size_t provedCount() const { return provedCount_; }
  size_t bytesUsed() const { return bytesUsed_ + strategies_.bytesUsed(); }

 private:
  struct Hash {
    size_t operator()(const GoalKey& goal) const { return goal.hash(); }
  };

  void learnOf(GoalNode& node, const Finding& finding);
  GoalNode& link(GoalNode& node, Cell move);
  void refreshOr(GoalNode& node);
  void refreshAnd(GoalNode& node);
  void settle(GoalNode& node, NodeId strategy, int plies);

  StrategyGraph strategies_;
  std::unordered_map<GoalKey, GoalNode, Hash> nodes_;
  size_t provedCount_ = 0;
  size_t bytesUsed_ = 0;
};

/// The effort that the choice of an OR node's next move deserves. `parent` may be null.
uint32_t effortFor(const GoalNode& node, const GoalNode* parent);

/// Whether an open reply's cost is still too rough a guess to overrule the search that led to it.
bool isUnripe(const GoalNode& reply, const GoalNode& parent);

}  // namespace kinrow
