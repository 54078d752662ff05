#pragma once

#include <memory>
#include <optional>

#include "engine/prove/certificate/strategy_graph.h"
#include "engine/prove/maker_breaker/shortcuts.h"
#include "engine/prove/resources.h"

namespace kinrow {

/// Settles, on all threads, whether one side can win on a small board.
class MakerBreakerSolver {
 public:
  static constexpr int kMostCells = 128;

  struct Answer {
    bool attackerWins;

    /// The best move of the side to move. An attacker who cannot win has none.
    std::optional<Cell> move;
  };

  /// Null for a game with gravity or more than kMostCells.
  static std::unique_ptr<MakerBreakerSolver> make(const Game& game, const Resources& resources);
  virtual ~MakerBreakerSolver() = default;

  /// For a position that is not over. Nothing if it takes more than `budget` nodes, which it takes
  /// from the budget, or if the rules allow no conclusion.
  virtual std::optional<Answer> test(const Position& position, Side attacker, Shortcuts shortcuts,
                                     uint64_t& budget) = 0;

  /// Writes the defence of a position in which `test` says that the attacker cannot win. The memo
  /// must hold only this attacker's positions. Throws Error if the search is stopped.
  virtual NodeId writeDefence(const Position& position, Side attacker, StrategyGraph& graph,
                              PositionMemo& memo) = 0;
};

}  // namespace kinrow
