#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/records/board_reader.h"
#include "engine/records/tokens.h"

namespace kinrow::records {
namespace {

constexpr std::string_view kXGlyphs = "🔴🟥❌✖✕×●";
constexpr std::string_view kOGlyphs = "🟡⭕○◯";
constexpr std::string_view kEmptyGlyphs = "⬜⬛🟦🟫🟨🔲🔳◻◼▫▪➕➖·•□";
constexpr std::string_view kBarGlyphs = "│┃║";

/// They stand around a cell or between two, and mean nothing.
constexpr std::string_view kCellFrames = " \t[](),'\"";

bool hasGlyph(std::string_view text, std::string_view glyphs) {
  while (const size_t length = utf8LengthOf(glyphs)) {
    if (text.find(glyphs.substr(0, length)) != std::string_view::npos) return true;
    glyphs.remove_prefix(length);
  }
  return false;
}

/// Black, white and blue discs are holes in a board of coloured stones, and otherwise stones.
std::string asciiPicture(std::string_view text) {
  const bool discsAreStones = !hasGlyph(text, "🔴🟡❌⭕") && hasGlyph(text, "⚫") &&
                              (hasGlyph(text, "⚪.+_-") || hasGlyph(text, kEmptyGlyphs));
  const bool blueIsStone = !hasGlyph(text, "🟡") && hasGlyph(text, "⚪⚫⬜⬛");
  const auto asciiOf = [&](std::string_view glyph) {
    if (glyph == "⚫") return discsAreStones ? 'x' : '.';
    if (glyph == "⚪") return discsAreStones ? 'o' : '.';
    if (glyph == "🔵") return blueIsStone ? 'o' : '.';
    if (hasGlyph(kXGlyphs, glyph)) return 'x';
    if (hasGlyph(kOGlyphs, glyph)) return 'o';
    if (hasGlyph(kEmptyGlyphs, glyph)) return '.';
    if (hasGlyph(kBarGlyphs, glyph)) return '|';
    return glyph >= "─" && glyph <= "╿" ? '=' : '?';
  };
  std::string ascii;
  while (!text.empty()) {
    const size_t length = std::max<size_t>(utf8LengthOf(text), 1);
    ascii += length == 1 ? toLower(text[0]) : asciiOf(text.substr(0, length));
    text.remove_prefix(length);
  }
  return ascii;
}

/// What `status` and `d` print around a board.
struct Captions {
  /// False if the line is none.
  bool take(std::string_view line) {
    const auto after = [&](std::string_view key) {
      const bool hasKey = line.starts_with(key);
      if (hasKey) line = trim(line.substr(key.size()));
      return hasKey;
    };
    if (after("game:")) {
      game = line.substr(0, line.find(' '));
    } else if (after("fen:")) {
      fen = line;
    } else {
      after("status:");
      const bool namesSide = line.starts_with("x ") || line.starts_with("o ");
      if (namesSide && line.substr(2).starts_with("to move")) {
        toMove = line[0] == 'x' ? kX : kO;
        return true;
      }
      return line == "draw" || (namesSide && line.substr(2).starts_with("wins"));
    }
    return true;
  }

  std::string_view game;
  std::string_view fen;
  std::optional<Side> toMove;
};

bool isRuleLine(std::string_view line) {
  const auto has = [&](std::string_view any) {
    return line.find_first_of(any) != std::string_view::npos;
  };
  return line.find_first_not_of("-+=|:_ \t") == std::string_view::npos &&
         (has("=:") || (has("+") && has("-")));
}

/// Without the row's number or letter, on either side.
std::string_view withoutRowLabel(std::string_view line) {
  const bool isLettered = line.size() > 1 && line[0] >= 'a' && line[0] < 'o' && !isLetter(line[1]);
  const size_t label = isLettered ? 1 : leadingDigits(line).size();
  line.remove_prefix(label);
  if (label > 0 && (line.starts_with(':') || line.starts_with(')'))) line.remove_prefix(1);
  const size_t last = line.find_last_not_of("0123456789");
  const bool isApart = last != std::string_view::npos && (isBlank(line[last]) || line[last] == '|');
  return trim(isApart ? line.substr(0, last + 1) : line);
}

/// With its bars kept, or nothing if it holds anything else.
std::optional<std::string> cellsAndBarsOf(std::string_view line) {
  std::string cells;
  for (size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    const bool isEmptyFrame = line.substr(at, 3) == "[ ]" || line.substr(at, 3) == "( )";
    if (isEmptyFrame || c == '.' || c == '_' || c == '-' || c == '*' || c == '+') {
      cells += '.';
    } else if (c == 'x' || c == 'r') {
      cells += 'x';
    } else if (c == 'o' || c == 'y') {
      cells += 'o';
    } else if (c == '|') {
      cells += c;
    } else if (kCellFrames.find(c) == std::string_view::npos) {
      return std::nullopt;
    }
  }
  return cells;
}

/// Bars may divide the cells, and then a blank is an empty one; or they only frame the rows.
bool barsDivideCells(const BoardRows& rows) {
  return rows.size() > 1 && std::ranges::all_of(rows, [](const std::string& row) {
           const auto bars = std::ranges::count(row, '|');
           const bool isFrame = bars == 2 && row.size() > 3 && row[0] == '|' && row.back() == '|';
           return bars >= 2 && !isFrame;
         });
}

void resolveBars(BoardRows& rows, const std::optional<Game>& game) {
  if (!barsDivideCells(rows)) {
    for (std::string& row : rows) std::erase(row, '|');
    return;
  }
  const auto fields = std::ranges::count(rows[0], '|') + 1;
  const auto isEdged = [](const std::string& row) { return row[0] == '|' && row.back() == '|'; };
  const bool hasFrame = std::ranges::all_of(rows, isEdged) && fields != (game ? game->width() : 3);
  for (std::string& row : rows) {
    std::string cells;
    for (const std::string_view field : splitFields(
             std::string_view(row).substr(hasFrame ? 1 : 0, row.size() - (hasFrame ? 2 : 0)),
             '|')) {
      const size_t stone = field.find_first_not_of('.');
      if (stone != field.find_last_not_of('.')) throw Error("two stones share a cell of the board");
      cells += stone == std::string_view::npos ? '.' : field[stone];
    }
    row = cells;
  }
}

/// The rows of a picture, with and without the lines of dashes that may be rows or rulers.
struct Drawing {
  /// False if no picture has such a line.
  bool add(std::string_view line, bool mayHaveLabel) {
    if (captions.take(line) || isRuleLine(line) || isColumnLabels(line)) return true;
    const std::optional<std::string> cells =
        cellsAndBarsOf(mayHaveLabel ? withoutRowLabel(line) : line);
    if (!cells || cells->empty()) return false;
    rows.push_back(*cells);
    const auto isOnly = [&](std::string_view some) {
      return line.find_first_not_of(some) == std::string_view::npos;
    };
    const bool mayBeRuler = (isOnly("-| ") && line.find("--") != std::string_view::npos) ||
                            (isOnly("_") && line.size() > 1);
    if (!mayBeRuler) sureRows.push_back(*cells);
    return true;
  }

  Captions captions;
  BoardRows rows;
  BoardRows sureRows;
};

/// A last `x` or `o` for which the board has no cell is the side to move.
std::optional<Side> takeSideToMove(BoardRows& rows, const std::optional<Game>& game) {
  const size_t size = rows.back().size();
  const bool isSpare = rows.size() == 1 ? gameOfCellCount(size - 1, game).has_value()
                                        : size == rows[0].size() + 1 || size == 1;
  if (!isSpare || (rows.size() > 1 && size == rows[0].size())) return std::nullopt;
  const Side side = rows.back().back() == 'x' ? kX : kO;
  rows.back().pop_back();
  if (rows.back().empty()) rows.pop_back();
  return side;
}

Position positionOfDrawn(BoardRows rows, std::optional<Side> toMove, bool mayEndInSide,
                         const std::optional<Game>& game) {
  resolveBars(rows, game);
  if (mayEndInSide && !toMove) toMove = takeSideToMove(rows, game);
  return positionOfRows(std::move(rows), toMove, game);
}

}  // namespace

bool isColumnLabels(std::string_view line) {
  const std::vector<std::string_view> labels = splitWords(line, " \t|");
  const auto indexOf = [](std::string_view label) -> int64_t {
    return label.size() == 1 && isLetter(label[0]) ? toLower(label[0]) - 'a' + 1
                                                   : toInteger(label).value_or(-1);
  };
  // Go boards have no column i.
  const auto isOutOfOrder = [&](std::string_view label, std::string_view next) {
    return indexOf(next) - 1 != indexOf(label) && !(toLower(label) == "h" && toLower(next) == "j");
  };
  if (labels.size() == 1)
    return labels[0].size() >= 3 && std::string_view("123456789").starts_with(labels[0]);
  return labels.size() >= 3 && (indexOf(labels[0]) == 0 || indexOf(labels[0]) == 1) &&
         std::ranges::all_of(labels, [&](auto label) { return indexOf(label) >= 0; }) &&
         std::ranges::adjacent_find(labels, isOutOfOrder) == labels.end();
}

std::optional<size_t> cellsInPictureLine(std::string_view line) {
  const std::string ascii = asciiPicture(trim(line));
  Drawing drawing;
  if (!drawing.add(ascii, true)) return std::nullopt;
  if (drawing.sureRows.empty()) return 0;
  BoardRows rows(2, drawing.sureRows[0]);
  if (barsDivideCells(rows)) return 0;  // a frame shows only in all the rows together
  return rows[0].size() - std::ranges::count(rows[0], '|');
}

std::optional<Picture> readPicture(std::string_view text, const std::optional<Game>& game) {
  const std::string ascii = asciiPicture(text);
  const bool hasLines = ascii.find_first_of("\r\n") != std::string::npos;
  const bool hasFenCaption = ascii.find("fen:") != std::string::npos;
  Drawing drawing;
  for (const std::string_view line : splitWords(ascii, hasFenCaption ? "\r\n" : "\r\n/")) {
    if (!trim(line).empty() && !drawing.add(trim(line), hasLines)) return std::nullopt;
  }
  const Captions& captions = drawing.captions;
  const bool namesGame = !captions.game.empty();
  const std::optional<Game> rules = namesGame && !game ? Game::parse(captions.game) : game;
  if (!captions.fen.empty()) return Picture{parseBoard(captions.fen, rules), namesGame};
  if (drawing.rows.empty() || (drawing.rows.size() == 1 && drawing.rows[0].size() < 2))
    return std::nullopt;
  if (text.find("●") != text.rfind("●") && !hasGlyph(text, kOGlyphs))
    throw Error("the stones of both sides are drawn alike; copy a board that has no colours");

  const bool mayEndInSide = (ascii.ends_with('x') || ascii.ends_with('o')) && ascii.size() > 1 &&
                            isBlank(ascii[ascii.size() - 2]);
  const auto read = [&](const BoardRows& rows) {
    return Picture{positionOfDrawn(rows, captions.toMove, mayEndInSide, rules), namesGame};
  };
  try {
    return read(drawing.rows);
  } catch (const Error& error) {
    // One row may not have been meant as a board at all.
    if (drawing.rows.size() == 1) throw Error(quote(text) + " as a board: " + error.what());
    if (drawing.sureRows.size() < 2 || drawing.sureRows == drawing.rows) throw;
    return read(drawing.sureRows);
  }
}

}  // namespace kinrow::records
