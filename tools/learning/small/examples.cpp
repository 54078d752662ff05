#include "tools/learning/small/examples.h"

#include "engine/board/candidates.h"

namespace kinrow::small {
namespace {

std::vector<Example::Move> movesOf(PatternBoard& board, const Target& target) {
  const std::vector<ScoredMove> good = target.goodMoves();
  if (good.empty()) return {};
  MoveList candidates;
  listCandidates(board, assessThreats(board), Breadth::kAll, candidates);
  RatedMove* const best = std::ranges::find(candidates, good.front().move);
  if (best == candidates.end()) return {};
  std::iter_swap(candidates.begin(), best);

  const RecentMoves recent = target.recentMoves();
  std::vector<Example::Move> moves;
  moves.reserve(candidates.size());
  for (const Square square : candidates) {
    const auto kindTo = [&](Square other) {
      return static_cast<uint8_t>(offsetKindOf(cellOf(square) - cellOf(other)));
    };
    moves.push_back(
        {seenBy(board.toMove(), board.shapes(square)), {kindTo(recent[0]), kindTo(recent[1])}});
  }
  return moves;
}

}  // namespace

void addExamples(PatternBoard& board, const SampleGame& game, std::vector<Example>& examples) {
  std::vector<Target> targets;
  addTargets(board, game, targets);
  for (const Target& target : targets) {
    target.setUp(board);
    FixedVector<CellShapes, kMaxCells> active;
    for (int index = 0; index < board.game().cellCount(); ++index) {
      const CellShapes shapes = board.shapes(squareOf(board.game().cellAt(index)));
      if (isActive(shapes)) active.push(seenBy(board.toMove(), shapes));
    }
    examples.push_back(
        {board.toMove(), target.value, {active.begin(), active.end()}, movesOf(board, target)});
  }
}

}  // namespace kinrow::small
