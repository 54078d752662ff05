#pragma once

#include <vector>

#include "engine/board/game_state.h"
#include "engine/prove/certificate/strategy_graph.h"

namespace kinrow {

/// The game in which the winner follows a strategy, and his opponent holds out longest. It stops
/// short where the strategy does.
std::vector<Cell> playOut(const StrategyGraph& graph, NodeId root, const Position& position,
                          Side winner);

}  // namespace kinrow
