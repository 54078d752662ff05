#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/eval/network.h"
#include "engine/search/parallel_search.h"
#include "engine/search/transposition_table.h"

namespace kinrow {

/// One thread's alpha-beta search, for one game.
class TreeSearch {
 public:
  /// The network must suit the game. It, the table and the pool outlive the search.
  static std::unique_ptr<TreeSearch> make(const Game& game, const Network& network,
                                          TranspositionTable& tt, SplitPointPool& splitPoints,
                                          int worker);

  virtual ~TreeSearch() = default;

  /// Sets up the root, and returns its moves that are worth a search, best first. They are legal,
  /// but there may be none. The game is drawn after `pliesLeft`.
  virtual std::vector<RatedMove> open(const Position& position, int pliesLeft) = 0;

  /// The root's moves as they would be if there were no threat.
  virtual std::vector<RatedMove> quietMoves() = 0;

  /// The root's score, within the usual meaning of the window. If it is stopped the score is void,
  /// but the lines that the picker was given hold.
  virtual int searchRoot(MovePicker& picker, int alpha, int beta, int depth,
                         NodeCounter& counter) = 0;

  /// Takes work from the other threads, which have the same root, until `done` is set.
  virtual void help(NodeCounter& counter, const std::atomic<bool>& done) = 0;

  /// Plays out a line that claims the end of the game, as far as the moves are evident.
  virtual void finishLine(std::vector<Square>& line, NodeCounter& counter) = 0;

  /// What the evaluation says of a draw at the root.
  virtual double drawLogit() const = 0;

  /// The most plies that were reached since `open`.
  virtual int deepestPly() const = 0;

  /// The moves that it was looking at when it was stopped, if it was.
  virtual std::span<const Square> stoppedLine() const = 0;
};

}  // namespace kinrow
