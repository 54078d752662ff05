#pragma once

#include <vector>

#include "engine/prove/certificate/strategy_graph.h"
#include "engine/prove/deep/adviser.h"
#include "engine/prove/deep/goal_key.h"

namespace kinrow {

/// One thing that the deep solver has learned or decided. All its state follows from these.
struct Finding {
  enum Kind : uint8_t {
    kWin,      ///< the attacker, who is to move, wins by `strategy`
    kAdvice,   ///< `effort` nodes found no such win, and favoured this move
    kAttempt,  ///< the advised move is to be proved
    kReplies,  ///< the defender is to move: `strategy` beats all but the listed replies
  };

  /// Throws Error for anything that `append` did not write. `ids` renumbers the strategies.
  static Finding read(NumberReader& reader, const Game& game, std::span<const NodeId> ids);
  void append(std::string& bytes, const Game& game) const;

  /// The same of an image of the goal.
  Finding image(int symmetry, StrategyGraph& strategies) const;

  Kind kind;
  GoalKey goal;
  NodeId strategy = kEndNode;

  /// The longest game of a win, or of the beaten replies.
  int plies = 0;

  Advice advice{};
  uint32_t effort = 0;

  std::vector<ListedReply> beaten{};

  /// In Renju one may be a pass.
  std::vector<Cell> open{};
};

}  // namespace kinrow
