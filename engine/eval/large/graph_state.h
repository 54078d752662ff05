#pragma once

#include <vector>

#include "engine/eval/large/large_network.h"

namespace kinrow::large {

/// One position's threat graph and its nodes' lanes. A stone reaches nearly every node within two
/// links, so nothing here is incremental.
struct GraphState {
  explicit GraphState(const Game& game)
      : graph(game), units(game.cellCount()), sums(units.size()) {}

  ThreatGraph graph;

  /// By node.
  std::vector<Lanes> units;
  std::vector<Lanes> sums;
};

}  // namespace kinrow::large
