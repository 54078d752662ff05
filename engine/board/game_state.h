#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/board/line_board.h"
#include "engine/game/result.h"

namespace kinrow {

/// A game in progress or over: a start position, the moves since, and the result by the bitboard
/// win checker. Every method that throws leaves it unchanged.
class GameState {
 public:
  explicit GameState(const Game& game = {}) : position_(game), lines_(position_) {}

  /// Starts from a set-up board. Throws Error for a floating stone or a line for both sides.
  explicit GameState(const Position& start);

  /// Reads a position in any form: `startpos`, moves, or a board, and after `startpos` or a board
  /// optionally `moves ...`. Without a game, a board's shape picks one and moves mean `fallback`.
  static GameState parse(std::string_view text, const std::optional<Game>& game,
                         const Game& fallback = {});

  const Game& game() const { return position_.game(); }
  const Position& position() const { return position_; }
  const std::vector<Cell>& moves() const { return moves_; }
  Position start() const;
  Side toMove() const { return position_.toMove(); }
  Result result() const { return result_; }
  bool isOver() const { return result_ != Result::kOngoing; }

  /// A forbidden move is played, and loses. Throws Error after the end, or as Position::place.
  void play(Cell cell);

  /// Plays a move list such as `h8 i9`. Throws Error, which numbers the bad move.
  void playAll(std::string_view moves);

  /// Takes back the last of moves(), which must not be empty.
  void undo();

  /// The open cells that the side to move is not forbidden; none once the game is over.
  std::vector<Cell> legalMoves() const;

  /// Whether the game goes on although every cell is forbidden.
  bool mustPass() const {
    return game().isRenju() && !isOver() && toMove() == kX && !hasLegalCell();
  }

  /// The cells that Renju forbids Black, whoever is to move.
  std::vector<Cell> forbiddenCells() const;

  /// The stones of every winning run, sorted. Empty if nobody has won, or only by a foul.
  std::vector<Cell> winningLine() const;

 private:
  bool isForbiddenToMover(Cell cell) const;
  bool hasLegalCell() const;
  Result drawnOrOngoing() const {
    return position_.isExhausted() ? Result::kDraw : Result::kOngoing;
  }

  Position position_;
  LineBoard lines_;
  std::vector<Cell> moves_;
  int passesAtStart_ = 0;
  Result result_ = Result::kOngoing;
};

/// The number of sequences of exactly this many stones; passes do not count.
uint64_t perft(GameState& state, int depth);

}  // namespace kinrow
