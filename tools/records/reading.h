#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/board/game_state.h"
#include "tools/records/record_reader.h"

// What the readers of the several formats share.
namespace kinrow::records {

/// A cursor over the lines that are not blank. A copy looks ahead.
class TextLines {
 public:
  explicit TextLines(std::string_view text) : rest_(text) { advance(); }

  bool atEnd() const { return line_.empty(); }
  void advance();

  /// Trimmed; empty at the end.
  std::string_view text() const { return line_; }
  size_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::string_view line_;
  size_t number_ = 0;
};

struct BoardSize {
  int width = 0;
  int height = 0;
};

/// What a file says of its game.
struct GameClues {
  /// A spec, a name such as "Renju", or a Gomocup rule number. Other text is passed over.
  std::string_view rule{};
  std::optional<BoardSize> size{};

  /// The size that the format means when it gives none.
  BoardSize usualSize{15, 15};
};

/// The reading of one file.
class Reading {
 public:
  Reading(const ReadSettings& settings, const RecordVisitor& visitor)
      : settings_(settings), visitor_(visitor) {}

  const ReadSettings& settings() const { return settings_; }

  /// The file's word comes first, then the settings, then custom. Throws Error for a bad size.
  Game gameFor(const GameClues& clues) const;

  /// Sets the line that an Error will be reported at.
  void at(size_t line) { line_ = line; }

  /// Hands the visitor the game that `read` returns, or the Error that it throws.
  void deliver(const std::function<GameRecord()>& read);
  void reject(const std::string& cause) const { visitor_.onBadRecord({line_, cause}); }

 private:
  const ReadSettings& settings_;
  const RecordVisitor& visitor_;
  size_t line_ = 1;
};

/// Judges a record's moves as they are read. Its Errors number the move.
class Replay {
 public:
  explicit Replay(const GameState& start) : state_(start), played_(start.moves().size()) {}

  const Game& game() const { return state_.game(); }
  const GameState& state() const { return state_; }

  void play(Cell cell);

  /// Plays the cell in this column and row, both counted from 0 at the top left.
  void playFromTop(int64_t column, int64_t row, std::string_view asWritten);

  /// Plays the moves of one word, such as `h8`, `h8i9` or `4453`.
  void playWord(std::string_view word, bool zeroBased);

  /// Goes on from a set-up board, which takes the place of the moves so far.
  void restart(const Position& position) { state_ = GameState(position); }

  [[noreturn]] void fail(std::string_view cause) const;

  /// A result on the board overrules the recorded one.
  GameRecord finish(Result recorded = Result::kOngoing) const;

 private:
  GameState state_;
  size_t played_;
};

/// Works out the game from the cells, for move lists that name none.
class GameGuess {
 public:
  void see(std::string_view moves);
  Game game() const;

 private:
  std::optional<Cell> first_;
  Cell farthest_;
};

/// The game that a GameClues::rule names, if any.
std::optional<Game> gameOfRule(std::string_view rule);

/// The result that `1-0`, `0-1`, `1/2-1/2` or `*` stands for.
std::optional<Result> resultOfToken(std::string_view token);

/// Takes `12.`, `12...`, `12)` or `12:` off the front of a word, and returns the number.
std::optional<int64_t> takeMoveNumber(std::string_view& word);

/// The line's numbers, or none if it holds anything but numbers and separators.
std::vector<int64_t> integersOf(std::string_view line, std::string_view separators);

bool startsWithIgnoringCase(std::string_view text, std::string_view prefix);

// Each format's test and reader. The text has been through normalizeText.
bool looksLikeSgf(std::string_view text);
void readSgf(std::string_view text, Reading& reading);
bool looksLikePgn(std::string_view text);
void readPgn(std::string_view text, Reading& reading);
bool looksLikePsq(std::string_view text);
void readPsq(std::string_view text, Reading& reading);
bool looksLikeRec(std::string_view text);
void readRec(std::string_view text, Reading& reading);
bool looksLikeYixinSave(std::string_view text);
void readYixinSave(std::string_view text, Reading& reading);
bool looksLikeOffsets(std::string_view text);
void readOffsets(std::string_view text, Reading& reading);
void readMoveLists(std::string_view text, Reading& reading);

}  // namespace kinrow::records
