#include "engine/game/notation.h"

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow {
namespace {

constexpr std::string_view kPassWord = "pass";

bool isSeparator(char c) {
  return isBlank(c) || c == ',';
}

size_t dropPrefixLength(std::string_view text) {
  return text.size() > 2 && toLower(text[0]) == 'p' && text[1] == '@' ? 2 : 0;
}

size_t skipDigits(std::string_view text, size_t at) {
  while (at < text.size() && isDigit(text[at])) ++at;
  return at;
}

Error notAMove(std::string_view text) {
  return Error{quote(text) + " is not a move; a cell is written as in b2"};
}

Cell landingCell(int64_t column, std::string_view text, const Position& position) {
  const Game& game = position.game();
  if (column < 0 || column >= game.width()) {
    throw Error("column " + std::string(text) + " is off the " + game.shape() + " board" +
                (column < 0 ? "; columns count from 1" : ""));
  }
  const Cell cell{static_cast<int>(column), position.columnHeight(static_cast<int>(column))};
  if (!game.contains(cell)) throw Error("column " + std::string(text) + " is full");
  return cell;
}

/// Digits that run together are one column each. On a board of ten or more columns, a two-digit
/// word that names a column is that column.
void appendColumnNumbers(std::string_view digits, const Game& game,
                         std::vector<std::string_view>& moves) {
  if (digits.size() == 2 && digits[0] != '0' && game.width() >= 10 &&
      toInteger(digits) <= game.width()) {
    moves.push_back(digits);
    return;
  }
  for (size_t at = 0; at < digits.size(); ++at) moves.push_back(digits.substr(at, 1));
}

}  // namespace

std::vector<std::string_view> splitMoves(std::string_view text, const Game& game) {
  std::vector<std::string_view> moves;
  moves.reserve(std::min<size_t>(text.size(), kMaxCells));
  while (!text.empty()) {
    const size_t first = dropPrefixLength(text);
    size_t length = 1;
    // On a wide board with gravity, those letters are four columns.
    if (startsWithIgnoringCase(text, kPassWord) &&
        !(game.hasGravity() && game.width() > 's' - 'a')) {
      length = kPassWord.size();
      moves.push_back(text.substr(0, length));
    } else if (isLetter(text[first])) {
      length = skipDigits(text, first + 1);
      if (length == first + 1 && !game.hasGravity()) throw notAMove(splitWords(text, " \t,")[0]);
      moves.push_back(text.substr(0, length));
    } else if (isDigit(text[first]) && game.hasGravity()) {
      length = skipDigits(text, first);
      appendColumnNumbers(text.substr(first, length - first), game, moves);
    } else if (!isSeparator(text[0])) {
      throw notAMove(splitWords(text, " \t,")[0]);
    }
    text.remove_prefix(length);
  }
  return moves;
}

Cell parseMove(std::string_view text, const Position& position) {
  if (equalsIgnoringCase(text, kPassWord)) return kPass;
  const Game& game = position.game();
  const std::string_view move = text.substr(dropPrefixLength(text));
  if (move.empty() || move.size() > 6 || skipDigits(move, 1) != move.size()) throw notAMove(text);

  const bool lettered = isLetter(move[0]);
  if (!lettered && !isDigit(move[0])) throw notAMove(text);
  int number = 0;
  for (const char digit : move.substr(lettered ? 1 : 0)) number = number * 10 + (digit - '0');
  const int column = lettered ? toLower(move[0]) - 'a' : number - 1;

  if (!lettered || move.size() == 1) {
    if (!game.hasGravity()) throw notAMove(text);
    return landingCell(column, move, position);
  }
  const Cell cell{column, number - 1};
  if (!game.contains(cell)) throw Error(toLower(move) + " is off the " + game.shape() + " board");
  return cell;
}

}  // namespace kinrow
