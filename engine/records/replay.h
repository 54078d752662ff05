#pragma once

#include <string_view>

#include "engine/board/game_state.h"
#include "engine/records/game_record.h"

namespace kinrow::records {

/// Judges a record's moves as they are read. Its Errors number the move.
class Replay {
 public:
  explicit Replay(const GameState& start) : state_(start), played_(start.moves().size()) {}

  const Game& game() const { return state_.game(); }
  const GameState& state() const { return state_; }

  void play(Cell cell);

  /// Plays the cell in this column and row, both counted from 0 at the top left.
  void playFromTop(int64_t column, int64_t row, std::string_view asWritten);

  /// Plays pairs of numbers such as `7,7 8,6`, counted from 0 at the top left; `-1,-1` is a pass.
  void playCells(std::string_view text, std::string_view separators);

  /// Plays pairs such as `0,0, 1,-2`: steps right and down from the centre, as Piskvork writes.
  void playOffsets(std::string_view text, std::string_view separators);

  /// Plays the moves of one word, such as `h8`, `h8i9` or `4453`.
  void playWord(std::string_view word, bool zeroBased);

  /// Goes on from a set-up board, which takes the place of the moves so far.
  void restart(const Position& position) { state_ = GameState(position); }

  /// That of the next move, from 1.
  size_t nextNumber() const { return played_ + 1; }

  [[noreturn]] void fail(std::string_view cause) const;

  /// A result on the board overrules the recorded one.
  GameRecord finish(Result recorded = Result::kOngoing) const;

 private:
  GameState state_;
  size_t played_;
};

/// The game after its last move.
GameState finalState(const GameRecord& record);

/// A record of the game so far, with no names.
GameRecord recordOf(const GameState& state);

}  // namespace kinrow::records
