#include "engine/study/searches.h"

namespace kinrow::study {
namespace {

constexpr Milliseconds kUsualMoveTime{1000};
constexpr Milliseconds kUsualAnalysisTime{2000};

bool hasLimit(const Limits& limits) {
  return limits.moveTime || limits.nodes || limits.depth;
}

int usualLineCount(const Position& position) {
  constexpr int kMostValuedCells = 26;
  constexpr int kFewLines = 5;
  const bool isSmall = position.game().hasGravity() || position.emptyCount() <= kMostValuedCells;
  return isSmall ? kMaxCells : kFewLines;
}

}  // namespace

bool isSolvable(const Game& game) {
  const bool fitsConnect4 =
      game.hasGravity() && game.k() <= 4 && game.width() <= 7 && game.height() <= 6;
  return fitsConnect4 || game.cellCount() <= 16;
}

Limits limitsFor(const Game& game, Limits given, Milliseconds usualTime) {
  if (hasLimit(given)) return given;
  if (isSolvable(game)) {
    given.goal = Goal::kDistance;
  } else {
    given.moveTime = usualTime;
  }
  return given;
}

Report findBestMove(Searcher searcher, const GameState& state, Limits limits,
                    const ReportHandler& onProgress) {
  if (!hasLimit(limits)) limits.moveTime = kUsualMoveTime;
  return searcher.search(state, limits, onProgress);
}

Report valueMoves(Searcher searcher, const GameState& state, const Limits& limits,
                  std::optional<int> lines, const ReportHandler& onProgress) {
  Engine& engine = searcher.engine();
  const int wanted = lines.value_or(usualLineCount(state.position()));
  if (wanted != engine.options().multiPv) {
    Options options = engine.options();
    options.multiPv = wanted;
    engine.setOptions(options);
  }
  return searcher.search(state, limitsFor(state.game(), limits, kUsualAnalysisTime), onProgress);
}

}  // namespace kinrow::study
