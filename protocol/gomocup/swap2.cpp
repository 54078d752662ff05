#include "protocol/gomocup/swap2.h"

#include <algorithm>

namespace kinrow::protocol::swap2 {
namespace {

/// Few enough for each to be searched to a useful depth.
constexpr size_t kCandidateCount = 16;

std::vector<Cell> legalMovesAround(const GameState& state, Cell centre, int reach) {
  std::vector<Cell> cells = state.legalMoves();
  std::erase_if(cells, [&](Cell cell) { return distanceBetween(cell, centre) > reach; });
  return cells;
}

}  // namespace

Draft draftOpening(const Game& game, Random& random) {
  // In the open, Black's extra stone wins. Near a corner it can be made worth as much as the move.
  const auto nearAnEdge = [&](int length) {
    const int distance = 1 + random.below(3);
    return random.below(2) == 0 ? distance : length - 1 - distance;
  };
  const Cell first{nearAnEdge(game.width()), nearAnEdge(game.height())};

  Draft draft{GameState(game), {}};
  draft.state.play(first);
  draft.state.play(random.pick(legalMovesAround(draft.state, first, 2)));
  draft.candidates = legalMovesAround(draft.state, first, 4);
  random.shuffle(draft.candidates);
  draft.candidates.resize(std::min(draft.candidates.size(), kCandidateCount));
  return draft;
}

Cell mostEvenMove(const Report& report) {
  const auto imbalance = [](const Line& line) { return std::abs(line.score.points); };
  return std::ranges::min_element(report.lines, {}, imbalance)->move();
}

bool prefersToSwap(const Report& report) {
  return report.lines.front().score.points < 0;
}

}  // namespace kinrow::protocol::swap2
