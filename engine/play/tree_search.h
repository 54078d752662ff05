#pragma once

#include <memory>
#include <vector>

#include "engine/eval/network.h"
#include "engine/play/hint_table.h"
#include "engine/runtime/stop_control.h"

namespace kinrow {

/// One thread's alpha-beta search below the root, for one game. No call beneath these is virtual.
class TreeSearch {
 public:
  /// The network may be null for a game with gravity. It and the table outlive the search.
  static std::unique_ptr<TreeSearch> make(const Game& game, const Network* network,
                                          HintTable& hints);

  virtual ~TreeSearch() = default;

  /// Sets up the root, and returns its moves that are worth a search, best first. They are legal,
  /// but there may be none.
  virtual std::vector<RatedMove> open(const Position& position) = 0;

  /// The root's moves as they would be if there were no threat.
  virtual std::vector<RatedMove> quietMoves() = 0;

  /// The score of a root move, within the usual meaning of the window. Void if stopped.
  virtual int scoreMove(Square move, int alpha, int beta, int depth, NodeCounter& counter) = 0;

  /// The move just scored and the play that is expected after it, if the window was open.
  virtual std::vector<Square> line() const = 0;

  /// Plays out a line that claims the end of the game, as far as the moves are evident.
  virtual void finishLine(std::vector<Square>& line, NodeCounter& counter) = 0;

  /// The most plies that were reached since `open`.
  virtual int deepestPly() const = 0;
};

}  // namespace kinrow
