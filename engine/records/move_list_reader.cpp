// Games as people type them: move lists with or without numbers, Connect Four digits, and boards.

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/records/formats.h"
#include "engine/records/game_guess.h"
#include "engine/records/replay.h"
#include "engine/records/tokens.h"
#include "engine/records/typed_line.h"

namespace kinrow::records {
namespace {

/// What is common to all lines of a file.
struct ListStyle {
  Game game;
  bool oneMoveALine = true;
  bool hasScores = false;
};

bool isBoardLine(std::string_view line, const std::optional<Game>& game) {
  line = trim(line.substr(0, std::min(line.find("1/2-"), line.find('{'))));
  if (line.find_first_not_of("0123456789") == std::string_view::npos) return false;
  return startsWithIgnoringCase(line, "startpos") || looksLikeBoard(line, game);
}

/// Whether the line could be `MOVES SCORE`, as in the solvers' test sets.
bool mayEndInScore(const TypedLine& line) {
  constexpr size_t kLongestScore = 3;
  return line.words.size() == 2 && !line.firstNumber &&
         std::ranges::all_of(line.words[0], isDigit) && toInteger(line.words[1]) &&
         line.words[1].size() <= kLongestScore - (line.words[1][0] == '-' ? 0 : 1);
}

bool isOneMove(const TypedLine& line) {
  if (line.words.size() != 1) return line.words.empty();
  std::string_view word = line.words[0];
  if (startsWithIgnoringCase(word, "p@")) word.remove_prefix(2);
  return word.size() == 1 || equalsIgnoringCase(word, "pass") ||
         (!word.empty() && isLetter(word[0]) && toInteger(word.substr(1)));
}

ListStyle styleOf(std::string_view text, const std::optional<Game>& given) {
  ListStyle style;
  GameGuess guess;
  for (TextLines lines(text); !lines.atEnd(); lines.advance()) {
    const std::string_view content = beforeRemark(lines.text());
    if (isBoardLine(content, given) && !startsWithIgnoringCase(content, "startpos")) continue;
    const TypedLine line = splitTypedLine(content);
    for (const std::string& word : line.words) guess.see(word);
    style.oneMoveALine = style.oneMoveALine && isOneMove(line);
    // `4 5` is two moves, but `4453 5` and `4 -1` are not.
    if (mayEndInScore(line) && (line.words[0].size() > 2 || line.words[1][0] == '-')) {
      style.hasScores = true;
    }
  }
  style.game = given.value_or(guess.game());
  return style;
}

/// A game may run on over several lines if they are numbered, or hold one move each.
bool continuesGame(const TypedLine& line, bool gameIsNumbered, const ListStyle& style) {
  if (line.firstNumber) return *line.firstNumber > 1;
  if (line.words.empty()) return true;
  return style.oneMoveALine || (gameIsNumbered && line.words.size() <= 2);
}

/// Moves the cursor past one game, and returns the number of its lines.
size_t skipTypedGame(TextLines& lines, const ListStyle& style, const std::optional<Game>& given) {
  TypedLine line = splitTypedLine(lines.text());
  const bool isNumbered = line.firstNumber.has_value();
  for (size_t count = 1;; ++count) {
    lines.advance();
    if (line.result || lines.atEnd()) return count;
    if (isBoardLine(beforeRemark(lines.text()), given)) return count;
    line = splitTypedLine(lines.text());
    if (!continuesGame(line, isNumbered, style)) return count;
  }
}

GameRecord readTypedGame(TextLines lines, size_t count, const ListStyle& style, Reading& reading) {
  Replay replay{GameState(style.game)};
  Result result = Result::kOngoing;
  for (; count > 0; --count, lines.advance()) {
    reading.at(lines.number());
    TypedLine line = splitTypedLine(lines.text());
    if (style.hasScores && mayEndInScore(line)) line.words.pop_back();
    for (const std::string& word : line.words) replay.playWord(word, reading.settings().zeroBased);
    result = line.result.value_or(result);
  }
  return replay.finish(result);
}

/// One board whose rows are on lines of their own.
bool isWholeBoard(std::string_view text) {
  const bool isPicture = text.find_first_not_of("xoXO. \t\n") == std::string_view::npos;
  const std::string_view first = TextLines(text).text();
  const bool isOpenArray =
      first.starts_with('[') && std::ranges::count(first, '[') > std::ranges::count(first, ']');
  constexpr size_t kLongestBoard = 16 * kMaxCells;
  return (isPicture || isOpenArray) && text.size() <= kLongestBoard;
}

}  // namespace

void readMoveLists(std::string_view text, Reading& reading) {
  const std::optional<Game>& given = reading.settings().game;
  if (isWholeBoard(text)) {
    return reading.deliver([&] { return Replay(GameState(parseBoard(text, given))).finish(); });
  }
  const ListStyle style = styleOf(text, given);
  for (TextLines lines(text); !lines.atEnd();) {
    const TextLines first = lines;
    const std::string_view content = beforeRemark(first.text());
    reading.at(first.number());
    if (isBoardLine(content, given)) {
      lines.advance();
      reading.deliver(
          [&] { return Replay(GameState::parse(content, given, style.game)).finish(); });
    } else if (splitTypedLine(content).words.empty()) {
      lines.advance();
    } else {
      const size_t count = skipTypedGame(lines, style, given);
      reading.deliver([&] { return readTypedGame(first, count, style, reading); });
    }
  }
}

}  // namespace kinrow::records
