#pragma once

#include <span>
#include <vector>

#include "engine/board/pattern_board.h"
#include "engine/eval/large/line_patterns.h"

namespace kinrow {

/// What stones on both cells of a link would make for one side. It is 0 if no five can hold both.
/// Else it tells how many more stones the best such five has, and whether several are that good.
constexpr int kJointShapes = 1 + 2 * kPatternReach;

/// x's joint shape and o's.
constexpr int kLinkKinds = kJointShapes * kJointShapes;

/// The kind with this side's joint shape as x's.
constexpr int linkSeenBy(Side side, int kind) {
  return side == kX ? kind : kind % kJointShapes * kJointShapes + kind / kJointShapes;
}

/// Its nodes are the cells where either side would make a four, or a three and a lead. Two are
/// linked if one side would have a three or more with stones on both. A win by threats follows
/// such links.
class ThreatGraph {
 public:
  struct Link {
    uint16_t from;
    uint16_t to;
    uint16_t kind;
  };

  explicit ThreatGraph(const Game& game);

  /// The patterns are those of the board.
  void build(const PatternBoard& board, const LinePatterns& patterns);

  int nodeCount() const { return nodeCount_; }
  Square squareOf(int node) const { return squares_[node]; }

  std::span<const Link> links() const { return {links_.data(), linkCount_}; }

 private:
  static constexpr int kMargin = kPatternReach * (kSquaresPerRow + 1);

  void findNodes(const PatternBoard& board);
  void findLinks(const LinePatterns& patterns);

  int nodeCount_ = 0;
  std::vector<uint16_t> squares_;

  /// By square. A node's number holds only where there is one.
  std::array<uint8_t, kSquareCount + 2 * kMargin> isNode_{};
  std::array<uint16_t, kSquareCount> nodes_{};

  size_t linkCount_ = 0;
  std::vector<Link> links_;
};

}  // namespace kinrow
