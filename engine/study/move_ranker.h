#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include "engine/study/searcher.h"

namespace kinrow::study {

/// Searches for this many best lines, in whatever way a front end does.
using LinesSearch = std::function<Report(const GameState&, int lines, const Limits&)>;

/// It leaves the engine's options as they were. `call` runs the engine, if Engine::search will not
/// do.
LinesSearch linesSearchOf(Engine& engine, EngineCall call = {});

struct RankedMove {
  Cell move;

  /// For the side that plays it.
  int points = 0;
};

/// The legal moves within `reach` of a stone; around the centre on an empty board.
std::vector<Cell> movesNearStones(const GameState& state, int reach);

/// Makes the several searches of one decision. They share its time; any other limit is for each.
class MoveRanker {
 public:
  /// A clock in the limits is that of `mover`. With no limit at all, it has a second.
  MoveRanker(LinesSearch search, const Limits& limits, Side mover);

  /// The best `count` of the candidates, best first; fewer only if there are fewer candidates. The
  /// search gets one of `parts` of the time that is left.
  std::vector<RankedMove> rank(const GameState& state, const std::vector<Cell>& candidates,
                               size_t count, int parts);

  /// The same, but each of the best and a few more is then searched alone. Many lines at once are
  /// shallow, and hide the bad move among the good.
  std::vector<RankedMove> rankClosely(const GameState& state, const std::vector<Cell>& candidates,
                                      size_t count, int parts);

  /// The candidate whose value is nearest to `target`. There must be one.
  RankedMove nearest(const GameState& state, const std::vector<Cell>& candidates, int target,
                     int parts = 1);

  /// A move and an answer, after which the value for the side to move now is nearest to `target`.
  /// Only the move, if it ends the game.
  std::vector<Cell> nearestPair(const GameState& state, int target);

  /// Whether the time that is left allows this many searches that say anything.
  bool hasTimeFor(int searches) const;

 private:
  using Clock = std::chrono::steady_clock;

  /// Gives each move that `rank` has just valued a search of its own, within one of `parts`.
  void lookAgain(const GameState& state, std::vector<RankedMove>& moves, int parts);

  LinesSearch search_;
  Limits limits_;
  std::optional<Clock::time_point> deadline_;
  int lastDepth_ = 0;
  bool hasSearched_ = false;
};

}  // namespace kinrow::study
