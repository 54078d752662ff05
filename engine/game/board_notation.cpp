#include "engine/game/notation.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow {
namespace {

using Row = std::vector<Stone>;

/// A board as it was written, top row first, before it is checked against a game.
struct Diagram {
  std::vector<Row> rows;
  std::optional<Side> toMove;
};

bool consistsOf(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

Error strayCharacter(std::string_view rest) {
  const std::string_view character = rest.substr(0, std::max<size_t>(utf8LengthOf(rest), 1));
  return Error{"unexpected " + quote(character) + " in the board"};
}

Row readKataRow(std::string_view text) {
  Row row;
  for (const std::string_view word : splitWords(text, " \t\r\n,[")) {
    row.push_back(static_cast<Stone>(parseInteger("a cell of the board", word, 0, 2)));
  }
  return row;
}

Diagram readKata(std::string_view text) {
  if (std::ranges::count(text, '[') != std::ranges::count(text, ']') || text.back() != ']') {
    throw Error("the board's brackets do not match");
  }
  Diagram diagram;
  for (const std::string_view piece : splitFields(text, ']')) {
    if (!trim(piece).empty() && trim(piece) != ",") diagram.rows.push_back(readKataRow(piece));
  }
  return diagram;
}

Diagram readJoinedKata(std::string_view digits, const std::optional<Game>& game) {
  const auto fits = [&](const Game& g) { return g.cellCount() == std::ssize(digits); };
  Game shape = game.value_or(Game());
  for (const int side : {15, 20}) {
    if (!game && side * side == std::ssize(digits)) shape = *Game::forShape(side, side);
  }
  if (!fits(shape)) {
    throw Error("a board of " + std::to_string(digits.size()) + " digits does not fit " +
                shape.spec() + (game ? "" : "; name the game with --game"));
  }
  Diagram diagram;
  for (size_t at = 0; at < digits.size(); ++at) {
    if (at % shape.width() == 0) diagram.rows.emplace_back();
    diagram.rows.back().push_back(static_cast<Stone>(digits[at] - '0'));
  }
  return diagram;
}

Row readFenRow(std::string_view text) {
  Row row;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (isDigit(c)) {
      const size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
      const std::string_view run = text.substr(at, end - at);
      row.resize(row.size() + parseInteger("a run of empty cells", run, 1, kMaxBoardSide));
      at = end - 1;
    } else if (toLower(c) == 'x' || c == 'P') {
      row.push_back(Stone::kX);
    } else if (toLower(c) == 'o' || c == 'p') {
      row.push_back(Stone::kO);
    } else if (c == '.') {
      row.push_back(Stone::kNone);
    } else if (!isBlank(c)) {
      throw strayCharacter(text.substr(at));
    }
    if (std::ssize(row) > kMaxBoardSide) throw Error("a row of the board has over 26 cells");
  }
  return row;
}

Side readSide(std::string_view word) {
  const std::string side = toLower(word);
  if (side == "x" || side == "w") return kX;
  if (side == "o" || side == "b") return kO;
  throw Error("the side to move must be x or o, not " + quote(word));
}

/// Also reads a picture with slashes. cutechess's pocket and move counters are passed over.
Diagram readFen(std::string_view text) {
  const std::vector<std::string_view> words = splitWords(text);
  Diagram diagram;
  for (const std::string_view row : splitFields(words[0].substr(0, words[0].find('[')), '/')) {
    diagram.rows.push_back(readFenRow(row));
  }
  if (words.size() > 1) diagram.toMove = readSide(words[1]);
  for (size_t at = 2; at < words.size(); ++at) {
    if (words[at] != "-" && !toInteger(words[at])) {
      throw Error("unexpected " + quote(words[at]) + " after the side to move");
    }
  }
  return diagram;
}

/// A picture whose rows are on lines or have blanks in them. The side may follow the last row.
Diagram readLoosePicture(std::string_view text) {
  Diagram diagram;
  for (const std::string_view line : splitWords(text, "/\r\n")) {
    if (!trim(line).empty()) diagram.rows.push_back(readFenRow(line));
  }
  if (diagram.rows.size() < 2) return diagram;
  Row& last = diagram.rows.back();
  const size_t width = diagram.rows[0].size();
  const bool endsInSide = isBlank(text[text.size() - 2]) && isLetter(text.back());
  if (endsInSide && last.size() != width && (last.size() == 1 || last.size() == width + 1)) {
    diagram.toMove = readSide(text.substr(text.size() - 1));
    last.pop_back();
    if (last.empty()) diagram.rows.pop_back();
  }
  return diagram;
}

Diagram readDiagram(std::string_view text, const std::optional<Game>& game) {
  if (text.empty()) throw Error("the board is empty text");
  if (text[0] == '[') return readKata(text);
  const bool isOneRunOfEmpties = game && game->height() == 1 && toInteger(text) == game->width();
  if (consistsOf(text, "012") && !isOneRunOfEmpties) return readJoinedKata(text, game);
  const size_t firstBlank = text.find_first_of(kBlanks);
  const bool isLoose = text.find_first_of("\r\n") != std::string_view::npos ||
                       text.find('/', firstBlank) != std::string_view::npos;
  return isLoose ? readLoosePicture(text) : readFen(text);
}

Game gameOf(const Diagram& diagram, const std::optional<Game>& given) {
  if (diagram.rows.empty()) throw Error("the board has no rows");
  const int width = static_cast<int>(diagram.rows[0].size());
  const int height = static_cast<int>(diagram.rows.size());
  for (int row = 1; row < height; ++row) {
    if (std::ssize(diagram.rows[row]) == width) continue;
    throw Error("ragged rows: row " + std::to_string(row + 1) + " from the top has " +
                std::to_string(diagram.rows[row].size()) + " cells, the first has " +
                std::to_string(width));
  }
  const std::string shape = std::to_string(width) + "x" + std::to_string(height);
  const std::optional<Game> game = given ? given : Game::forShape(width, height);
  if (!game) throw Error("no game is usually played on " + shape + "; name one with --game");
  if (game->shape() != shape) {
    throw Error("the board is " + shape + ", but " + game->spec() + " is " + game->shape());
  }
  return *game;
}

}  // namespace

bool looksLikeBoard(std::string_view text, const std::optional<Game>& game) {
  text = trim(text);
  if (std::ranges::any_of(text, [](char c) { return c == '/' || c == '['; })) return true;
  const bool gravity = game && game->hasGravity();
  if (!gravity && consistsOf(text, "012")) return true;
  if (consistsOf(text, "xoXO. \t\r\n") && text.size() > 1) return true;
  if (!game || game->height() != 1) return false;
  // The FEN of a single row has no slash; its side to move tells it from a move list.
  const std::vector<std::string_view> words = splitWords(text);
  return words.size() == 2 && consistsOf(words[0], "xoXO.0123456789") && words[1].size() == 1 &&
         consistsOf(words[1], "xoXO");
}

Position parseBoard(std::string_view text, const std::optional<Game>& game) {
  const Diagram diagram = readDiagram(trim(text), game);
  Position position(gameOf(diagram, game));
  const int height = position.game().height();
  for (int index = 0; index < position.game().cellCount(); ++index) {
    const Cell cell = position.game().cellAt(index);
    position.put(cell, diagram.rows[height - 1 - cell.row][cell.column]);
  }
  position.requireNoFloatingStone();
  const Side byCount = position.countOf(kX) > position.countOf(kO) ? kO : kX;
  position.setToMove(diagram.toMove.value_or(byCount));
  return position;
}

std::string toFen(const Position& position) {
  std::string fen;
  for (int row = position.game().height() - 1; row >= 0; --row) {
    int empties = 0;
    for (int column = 0; column <= position.game().width(); ++column) {
      const Cell cell{column, row};
      if (position.isEmpty(cell)) {
        ++empties;
        continue;
      }
      if (empties > 0) fen += std::to_string(std::exchange(empties, 0));
      if (position.game().contains(cell)) fen += position.holds(cell, kX) ? 'x' : 'o';
    }
    fen += row > 0 ? '/' : ' ';
  }
  return fen + letterOf(position.toMove());
}

}  // namespace kinrow
