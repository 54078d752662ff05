#pragma once

#include <set>

#include "engine/eval/large/large_weights.h"

namespace kinrow::test {

/// The large network's layers over the threat graph in plain loops, straight from the stones.
class GraphTwin {
 public:
  /// The mover's channels come first.
  using Values = std::array<int, large::kLanes>;

  /// The cells are the first tower's, by square.
  GraphTwin(const large::Weights& weights, const PatternBoard& board, std::span<const Values> cells)
      : weights_(weights), board_(board) {
    for (int index = 0; index < board.game().cellCount(); ++index) {
      const Square square = squareOf(board.game().cellAt(index));
      if (std::max(board.threat(kX, square), board.threat(kO, square)) >= Threat::kThreeAndLead) {
        nodes_.push_back({cellOf(square), embedded(square, cells[square])});
      }
    }
    for (int layer = 0; layer < weights.architecture().graphLayers; ++layer) {
      std::vector<Node> next;
      for (const Node& node : nodes_) next.push_back({node.cell, mixed(layer, heard(layer, node))});
      nodes_ = next;
    }
  }

  /// What it adds to the sum of a unit of the first hidden layer.
  int64_t pooled(int unit) const {
    const auto& ends = weights_.graphEnds(board_.toMove());
    int64_t sum = 0;
    for (int lane = 0; lane < large::kLanes; ++lane) {
      int64_t total = 0;
      int64_t peak = 0;
      for (const Node& node : nodes_) {
        total = std::min<int64_t>(total + node.units[lane] / 4, INT16_MAX);
        peak = std::max<int64_t>(peak, node.units[lane]);
      }
      sum += total * ends.totals[lane][unit] + peak * ends.peaks[lane][unit];
    }
    return sum;
  }

 private:
  struct Node {
    Cell cell;
    Values units;
  };

  Side viewOf(int lane) const {
    return lane < large::kChannels ? board_.toMove() : opponent(board_.toMove());
  }
  static int product(int value, int factor) { return (value * factor + 2048) >> 12; }
  static int unitOf(int sum) {
    return 4 * std::clamp<int>(static_cast<int16_t>(sum), 0, large::kNodeLimit / 4);
  }

  Values embedded(Square square, const Values& cell) const {
    Values units{};
    for (int lane = 0; lane < large::kLanes; ++lane) {
      const Side view = viewOf(lane);
      const int channel = lane % large::kChannels;
      const auto& ends = weights_.graphEnds(view);
      int sum = ends.threats[large::threatPairOf(board_.threat(view, square),
                                                 board_.threat(opponent(view), square))][channel];
      for (int direction = 0; direction < 4; ++direction) {
        sum += ends.shapes[pairIn(seenBy(view, board_.shapes(square)), direction)][channel];
      }
      units[lane] = unitOf((sum >> 2) + product(cell[lane], ends.cell[channel]));
    }
    return units;
  }

  /// The side's stones in each five that it could still make with both cells.
  std::multiset<int> fivesWith(Cell one, Cell other, Side side) const {
    std::multiset<int> counts;
    for (const Cell step : kDirections) {
      for (int first = -4; first <= 0; ++first) {
        int open = 0;
        int stones = 0;
        bool hasOther = false;
        for (int place = first; place < first + 5; ++place) {
          const Cell cell = one + place * step;
          if (!board_.game().contains(cell)) break;
          open += board_.lines().holds(cell, opponent(side)) ? 0 : 1;
          stones += board_.lines().holds(cell, side) ? 1 : 0;
          hasOther = hasOther || cell == other;
        }
        if (open == 5 && hasOther) counts.insert(stones);
      }
    }
    return counts;
  }

  int jointShape(Cell one, Cell other, Side side) const {
    const std::multiset<int> counts = fivesWith(one, other, side);
    return counts.empty() ? 0 : 2 * *counts.rbegin() + (counts.count(*counts.rbegin()) > 1 ? 2 : 1);
  }

  Values heard(int layer, const Node& node) const {
    Values sums{};
    for (const Node& other : nodes_) {
      if (other.cell == node.cell) continue;
      const std::array shapes{jointShape(node.cell, other.cell, kX),
                              jointShape(node.cell, other.cell, kO)};
      for (int lane = 0; std::max(shapes[kX], shapes[kO]) >= 3 && lane < large::kLanes; ++lane) {
        const Side view = viewOf(lane);
        const auto& gates =
            weights_.graphLayer(view, layer).links[9 * shapes[view] + shapes[opponent(view)]];
        sums[lane] += product(other.units[lane], gates[lane % large::kChannels]);
      }
    }
    std::ranges::transform(sums, node.units, sums.begin(),
                           [](int sum, int own) { return unitOf(sum + own / 4); });
    return sums;
  }

  Values mixed(int layer, const Values& inputs) const {
    const auto& weights = weights_.graphLayer(board_.toMove(), layer);
    Values units{};
    for (int lane = 0; lane < large::kLanes; ++lane) {
      int sum = weights.bias[lane] * 1024;
      for (int input = 0; input < large::kLanes; ++input)
        sum += inputs[input] * weights.mix[input][lane];
      units[lane] = std::clamp(sum >> 10, 0, large::kNodeLimit);
    }
    return units;
  }

  const large::Weights& weights_;
  const PatternBoard& board_;
  std::vector<Node> nodes_;
};

}  // namespace kinrow::test
