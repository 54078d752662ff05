#include "engine/eval/large/threat_graph.h"

namespace kinrow {
namespace {

/// A node's links lead forwards only, so that each is found once.
constexpr int kNeighbours = 4 * kPatternReach;
constexpr int kNodesPerWord = 64 / kNeighbours;
constexpr auto kNeighbourSteps = [] {
  std::array<int, kNeighbours> steps{};
  for (int at = 0; at < kNeighbours; ++at) {
    steps[at] = (at % kPatternReach + 1) * kSquareSteps[at / kPatternReach];
  }
  return steps;
}();

/// A three alone joins no other threat, yet such cells would have most of the links.
constexpr Threat kLeastAtNode = Threat::kThreeAndLead;

/// The joint shape of a three.
constexpr int kLeastLinked = 3;

/// The kinds of the links from a cell with each pattern to the cells ahead of it, nearest first.
/// 0 stands for no link.
using LinkKinds = std::array<std::array<uint8_t, kPatternReach>, kPatterns>;

LinkKinds listLinkKinds() {
  // For each half and each count of its nearest cells: the x's among them, or kBlocked.
  constexpr int kBlocked = -2 * kPatternReach;
  std::array<std::array<int, kPatternReach + 1>, kHalfPatterns> stones{};
  for (int half = 0; half < kHalfPatterns; ++half) {
    for (int cells = 1; cells <= kPatternReach; ++cells) {
      const std::optional<Stone> stone = stoneIn(half, cells - 1);
      const int added = stone == Stone::kNone ? 0 : stone == Stone::kX ? 1 : kBlocked;
      stones[half][cells] = stones[half][cells - 1] + added;
    }
  }
  LinkKinds kinds{};
  for (const Side side : {kX, kO}) {
    const std::array<uint8_t, kHalfPatterns>& seen = halvesFor(side);
    for (int pattern = 0; pattern < kPatterns; ++pattern) {
      const auto [ahead, behind] = halvesOf(pattern);
      int shape = 0;
      // A nearer cell lies in all the fives of a further one, and in one more.
      for (int cells = kPatternReach; cells > 0; --cells) {
        const int own = stones[seen[ahead]][cells] + stones[seen[behind]][kPatternReach - cells];
        const int alone = 1 + 2 * std::min(own, kPatternReach - 1);
        shape = shape < alone ? alone : std::max(shape, alone + 1);
        kinds[pattern][cells - 1] += shape * (side == kX ? kJointShapes : 1);
      }
    }
  }
  for (auto& ofPattern : kinds) {
    for (uint8_t& kind : ofPattern) {
      if (std::max(kind / kJointShapes, kind % kJointShapes) < kLeastLinked) kind = 0;
    }
  }
  return kinds;
}

}  // namespace

ThreatGraph::ThreatGraph(const Game& game)
    : squares_(game.cellCount() + kNodesPerWord), links_(game.cellCount() * kNeighbours) {}

void ThreatGraph::build(const PatternBoard& board, const LinePatterns& patterns) {
  findNodes(board);
  findLinks(patterns);
}

void ThreatGraph::findNodes(const PatternBoard& board) {
  for (int node = 0; node < nodeCount_; ++node) isNode_[kMargin + squares_[node]] = 0;
  const auto ofX = board.threatRows(kX, kLeastAtNode);
  const auto ofO = board.threatRows(kO, kLeastAtNode);
  const int height = board.game().height();
  const auto rowOf = [&](int row) { return row < height ? uint64_t{ofX[row] | ofO[row]} : 0; };
  uint16_t* const squares = squares_.data();
  int count = 0;
  // Two rows at a time, as the end of each loop is a coin's toss.
  for (int row = 0; row < height; row += 2) {
    for (uint64_t cells = rowOf(row) | rowOf(row + 1) << kSquaresPerRow; cells != 0;) {
      const Square square = row * kSquaresPerRow + popLowestIndex(cells);
      isNode_[kMargin + square] = 1;
      nodes_[square] = static_cast<uint16_t>(count);
      squares[count++] = static_cast<uint16_t>(square);
    }
  }
  nodeCount_ = count;
}

void ThreatGraph::findLinks(const LinePatterns& patterns) {
  static const LinkKinds kKinds = listLinkKinds();
  size_t count = 0;
  for (int first = 0; first < nodeCount_; first += kNodesPerWord) {
    uint64_t pairs = 0;
    for (int node = first + kNodesPerWord; node-- > first;) {
      const uint8_t* const around = &isNode_[kMargin + squares_[node]];
      uint64_t neighbours = 0;
#pragma GCC unroll 16
      for (int at = kNeighbours - 1; at >= 0; --at) {
        neighbours = 2 * neighbours + around[kNeighbourSteps[at]];
      }
      pairs = pairs << kNeighbours | (node < nodeCount_ ? neighbours : 0);
    }
    while (pairs != 0) {
      const unsigned pair = popLowestIndex(pairs);
      const auto node = static_cast<uint16_t>(first + pair / kNeighbours);
      const unsigned at = pair % kNeighbours;
      const Square square = squares_[node];
      const uint8_t kind =
          kKinds[patternIn(patterns.of(square), at / kPatternReach)][at % kPatternReach];
      links_[count] = {node, nodes_[square + kNeighbourSteps[at]], kind};
      count += kind != 0 ? 1 : 0;
    }
  }
  linkCount_ = count;
}

}  // namespace kinrow
