#include "engine/prove/certificate/play_out.h"

#include <tuple>

#include "engine/prove/certificate/symmetries.h"

namespace kinrow {

std::vector<Cell> playOut(const StrategyGraph& graph, NodeId root, const Position& position,
                          Side winner) {
  const Game& game = position.game();
  GameState state(position);
  int symmetry = 0;
  for (NodeId id = root; !state.isOver();) {
    const StrategyNode node = graph[id];
    const LineBoard lines(state.position());
    const auto completesRun = [&](Cell cell) { return lines.winsAt(cell, winner); };
    const auto answerTo = [&](Cell reply) {
      return node.against(transform(game, symmetry, reply));
    };
    const std::vector<Cell> moves = state.legalMoves();
    id = node.next;
    if (node.kind == StrategyNode::kMirror) {
      symmetry = composeSymmetries(symmetry, node.symmetry);
    } else if (node.kind == StrategyNode::kMove) {
      state.play(transform(game, inverseSymmetry(symmetry), node.move));
    } else if (node.kind == StrategyNode::kEnd &&
               std::ranges::none_of(state.position().openCells(), completesRun)) {
      break;
    } else if (moves.empty()) {
      state.play(kPass);
    } else {
      // For the winner that is the five, and for his opponent a block.
      const Cell last = state.moves().empty() ? Cell{} : state.moves().back();
      const Cell move = *std::ranges::max_element(moves, {}, [&](Cell cell) {
        return std::tuple(completesRun(cell), graph.heightOf(answerTo(cell)),
                          -distanceBetween(cell, last));
      });
      id = answerTo(move);
      state.play(move);
    }
  }
  return state.moves();
}

}  // namespace kinrow
