#include "tools/learning/examples.h"

#include "engine/base/estimate.h"
#include "engine/board/candidates.h"

namespace kinrow {
namespace {

/// How much of a position's target comes from what followed, rather than from its own search.
constexpr double kHindsight = 0.85;

std::vector<double> targetsOf(const SampleGame& game) {
  std::vector<double> targets(game.turns.size());
  for (size_t turn = targets.size(); turn-- > 0;) {
    const double own = Estimate{game.turns[turn].opinion.points}.expectedScore();
    // A game that ends without a clear winner is drawn, or was cut short as a likely draw.
    const double end = std::abs(own - 0.5) > 0.49 ? own : 0.5;
    const double later = turn + 1 < targets.size() ? 1 - targets[turn + 1] : end;
    targets[turn] = own + kHindsight * (later - own);
  }
  return targets;
}

CellShapes seenByMover(const PatternBoard& board, Square square) {
  return board.toMove() == kX ? board.shapes(square) : exchangeSides(board.shapes(square));
}

std::vector<Example::Move> movesOf(PatternBoard& board, Situation situation, Opinion opinion,
                                   RecentMoves recent) {
  MoveList candidates;
  listCandidates(board, situation, Breadth::kAll, candidates);
  RatedMove* const best = std::ranges::find(candidates, opinion.best);
  // In a lost position, the longest resistance is mostly a run of idle fours.
  if (best == candidates.end() || opinion.points <= -Estimate::kSlowestWin) return {};
  std::iter_swap(candidates.begin(), best);

  std::vector<Example::Move> moves;
  moves.reserve(candidates.size());
  for (const Square square : candidates) {
    const auto kindTo = [&](Square other) {
      return static_cast<uint8_t>(offsetKindOf(cellOf(square) - cellOf(other)));
    };
    moves.push_back({seenByMover(board, square), {kindTo(recent[0]), kindTo(recent[1])}});
  }
  return moves;
}

void addExample(PatternBoard& board, Opinion opinion, double target, RecentMoves recent,
                std::vector<Example>& examples) {
  const Situation situation = assessThreats(board);
  if (situation.kind > Situation::kThreatened) return;
  FixedVector<CellShapes, kMaxCells> lively;
  for (int index = 0; index < board.game().cellCount(); ++index) {
    const CellShapes shapes = seenByMover(board, squareOf(board.game().cellAt(index)));
    if (isLively(shapes)) lively.push(shapes);
  }
  examples.push_back({board.toMove(),
                      static_cast<float>(target),
                      {lively.begin(), lively.end()},
                      movesOf(board, situation, opinion, recent)});
}

}  // namespace

void addExamples(PatternBoard& board, const SampleGame& game, std::vector<Example>& examples) {
  board.reset(Position(board.game()));
  for (const Square square : game.opening) board.play(square);
  const std::vector<double> targets = targetsOf(game);
  RecentMoves recent{kNoSquare, kNoSquare};
  for (size_t index = 0; index < targets.size(); ++index) {
    const SampleGame::Turn& turn = game.turns[index];
    addExample(board, turn.opinion, targets[index], recent, examples);
    if (turn.detour != kNoSquare) {
      board.play(turn.detour);
      addExample(board, turn.afterDetour, Estimate{turn.afterDetour.points}.expectedScore(),
                 {turn.detour, recent[0]}, examples);
      board.undo();
    }
    board.play(turn.opinion.best);
    recent = {turn.opinion.best, recent[0]};
  }
}

}  // namespace kinrow
