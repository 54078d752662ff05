#pragma once

#include <functional>
#include <span>

#include "engine/board/game_state.h"
#include "engine/runtime/report.h"
#include "engine/search/tree_search.h"

namespace kinrow {

/// The ranking of a position's moves, deepened one iteration at a time.
class RootSearch {
 public:
  explicit RootSearch(std::unique_ptr<TreeSearch> tree) : tree_(std::move(tree)) {}

  /// Begins on a game that is not over, with legal search moves or none.
  void open(const GameState& state, std::span<const Cell> searchMoves, int lineCount,
            int pliesLeft);

  /// If it is stopped, what it has finished still counts.
  void iterate(int plies, NodeCounter& counter);

  /// Searches no more the moves that get a score here, but leaves one to search. True if the best
  /// move was among them.
  bool setAside(const std::function<std::optional<int>(Cell)>& scoreIfRefuted);

  /// At least one, even before the first iteration. They have no verdicts.
  std::vector<Line> lines() const;

  size_t moveCount() const { return moves_.size() + refuted_.size(); }
  double drawLogit() const { return tree_->drawLogit(); }
  int deepestPly() const { return tree_->deepestPly(); }
  std::span<const Square> stoppedLine() const { return tree_->stoppedLine(); }

 private:
  struct Move {
    Square square;
    int gap;
    int score = 0;
    std::vector<Square> line;
    bool isSearched = false;
  };

  class RootMovePicker;

  size_t rankedCount() const { return std::min(lineCount_, moves_.size()); }
  Line lineOf(const Move& move) const;
  void rankFrom(size_t rank, int plies, NodeCounter& counter);

  std::unique_ptr<TreeSearch> tree_;
  std::vector<Move> moves_;
  std::vector<Move> refuted_;
  size_t lineCount_ = 1;
  int empties_ = 0;
};

}  // namespace kinrow
