// The formats that write a cell as two numbers: Piskvork's psq, rec and openings, and Yixin's sav.

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/formats.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tokens.h"

namespace kinrow::records {
namespace {

constexpr std::string_view kPsqWord = "piskvorky";
constexpr std::string_view kNumberSeparators = ",; \t";
constexpr BoardSize kPiskvorkSize{20, 20};

bool isPsqHeader(std::string_view line) {
  return startsWithIgnoringCase(line, kPsqWord) && line.find(':') != std::string_view::npos;
}

/// `x,y` or `x,y,milliseconds`.
bool isCoordinateLine(std::string_view line) {
  const size_t count = integersOf(line, kNumberSeparators).size();
  return count == 2 || count == 3;
}

BoardSize checkedSize(int64_t width, int64_t height) {
  const auto side = [](int64_t length) {
    return static_cast<int>(
        parseInteger("a side of the board", std::to_string(length), 1, kMaxBoardSide));
  };
  return {side(width), side(height)};
}

/// The moves of a psq or rec file, and the free-form lines after them.
struct PiskvorkBody {
  TextLines moves;
  size_t moveCount = 0;
  std::vector<std::string_view> names{};
  std::string_view rule{};

  /// A line that ends the moves too early, or is what is left of one.
  std::optional<TextLines> damaged{};
};

PiskvorkBody scanBody(TextLines& lines) {
  PiskvorkBody body{lines};
  for (; isCoordinateLine(lines.text()); lines.advance()) ++body.moveCount;
  const TextLines tail = lines;
  for (; !lines.atEnd() && !isPsqHeader(lines.text()); lines.advance()) {
    const std::string_view line = lines.text();
    const size_t comma = line.find(',');
    if (comma != std::string_view::npos && toInteger(line.substr(0, comma))) {
      body.rule = trim(line.substr(comma + 1));
      if (body.rule.empty() || !isLetter(body.rule[0])) body.damaged = tail;
    } else if (!toInteger(line) && body.names.size() < 2) {
      body.names.push_back(line);
    }
  }
  return body;
}

GameRecord replayBody(const PiskvorkBody& body, const Game& game, int origin, Reading& reading) {
  Replay replay{GameState(game)};
  TextLines lines = body.moves;
  for (size_t count = 0; count < body.moveCount; ++count, lines.advance()) {
    reading.at(lines.number());
    const std::vector<int64_t> numbers = integersOf(lines.text(), kNumberSeparators);
    replay.playFromTop(numbers[0] - origin, numbers[1] - origin, lines.text());
  }
  if (body.damaged) {
    reading.at(body.damaged->number());
    replay.fail(quote(body.damaged->text()) + " is not a move, which is written x,y,time");
  }
  return replay.finish();
}

/// The header is `Piskvorky WIDTHxHEIGHT, LEVEL:LEVEL, PLAYER_WHO_BEGAN`.
GameRecord readPsqGame(std::string_view header, const PiskvorkBody& body, Reading& reading) {
  const std::vector<int64_t> fields = integersOf(header.substr(kPsqWord.size()), "xX,;: \t");
  if (fields.size() < 4) throw Error("the header should read as in 'Piskvorky 20x20, 11:11, 0'");
  const GameClues clues{body.damaged ? "" : body.rule, checkedSize(fields[0], fields[1])};
  GameRecord record = replayBody(body, reading.gameFor(clues), 1, reading);

  // Only programs are named, and a human has level 0.
  const size_t firstNamed = body.names.size() == 1 && fields[2] == 0 && fields[3] != 0 ? 1 : 0;
  for (size_t at = 0; at < body.names.size(); ++at) {
    record.players[firstNamed + at] = readableName(body.names[at]);
  }
  if (fields.size() > 4 && fields[4] == 1) std::swap(record.players[kX], record.players[kO]);
  return record;
}

std::string_view withoutComment(std::string_view line) {
  return trim(line.substr(0, line.find_first_of("#;")));
}

GameRecord readOffsetLine(std::string_view line, const Game& game) {
  Replay replay{GameState(game)};
  replay.playOffsets(line, ", \t");
  return replay.finish();
}

}  // namespace

bool looksLikePsq(std::string_view text) {
  for (TextLines lines(text); !lines.atEnd(); lines.advance()) {
    if (isPsqHeader(lines.text())) return true;
  }
  return false;
}

void readPsq(std::string_view text, Reading& reading) {
  TextLines lines(text);
  while (!lines.atEnd() && !isPsqHeader(lines.text())) lines.advance();
  while (!lines.atEnd()) {
    const std::string_view header = lines.text();
    reading.at(lines.number());
    lines.advance();
    const PiskvorkBody body = scanBody(lines);
    reading.deliver([&] { return readPsqGame(header, body, reading); });
  }
}

bool looksLikeRec(std::string_view text) {
  TextLines lines(text);
  for (int name = 0; name < 2; ++name, lines.advance()) {
    const bool isNumbers = !integersOf(lines.text(), kNumberSeparators).empty();
    if (isNumbers || withoutComment(lines.text()).empty()) return false;
  }
  return isCoordinateLine(lines.text()) && lines.text().find(',') != std::string_view::npos;
}

void readRec(std::string_view text, Reading& reading) {
  TextLines lines(text);
  std::array<std::string, 2> players;
  for (std::string& player : players) {
    player = readableName(lines.text());
    lines.advance();
  }
  const PiskvorkBody body = scanBody(lines);
  reading.deliver([&] {
    GameRecord record = replayBody(body, reading.gameFor({.usualSize = kPiskvorkSize}), 0, reading);
    record.players = players;
    return record;
  });
}

bool looksLikeYixinSave(std::string_view text) {
  TextLines lines(text);
  std::optional<int64_t> left;
  for (int field = 0; field < 3; ++field, lines.advance()) {
    left = toInteger(lines.text());
    if (!left || *left < 1 || *left > kMaxCells) return false;
  }
  for (; integersOf(lines.text(), kBlanks).size() == 2; lines.advance()) --*left;
  return lines.atEnd() && left == 0;
}

void readYixinSave(std::string_view text, Reading& reading) {
  reading.deliver([&] {
    TextLines lines(text);
    std::array<int64_t, 3> heightWidthCount{};
    for (int64_t& field : heightWidthCount) {
      field = toInteger(lines.text()).value_or(0);
      lines.advance();
    }
    const BoardSize size = checkedSize(heightWidthCount[1], heightWidthCount[0]);
    Replay replay{GameState(reading.gameFor({.size = size}))};
    for (; !lines.atEnd(); lines.advance()) {
      reading.at(lines.number());
      const std::vector<int64_t> rowColumn = integersOf(lines.text(), kBlanks);
      replay.playFromTop(rowColumn[1], rowColumn[0], lines.text());
    }
    return replay.finish();
  });
}

bool looksLikeOffsets(std::string_view text) {
  TextLines lines(text);
  while (!lines.atEnd() && withoutComment(lines.text()).empty()) lines.advance();
  const std::string_view line = withoutComment(lines.text());
  if (integersOf(line, ", \t").empty() || line.find(',') == std::string_view::npos) return false;
  // Connect Four columns may have commas too, but no sign, and no blanks that group them in pairs.
  const auto isPair = [](std::string_view word) { return integersOf(word, ",").size() == 2; };
  return line.find('-') != std::string_view::npos || std::ranges::all_of(splitWords(line), isPair);
}

void readOffsets(std::string_view text, Reading& reading) {
  const Game game = reading.gameFor({.usualSize = kPiskvorkSize});
  for (TextLines lines(text); !lines.atEnd(); lines.advance()) {
    const std::string_view line = withoutComment(lines.text());
    reading.at(lines.number());
    if (!line.empty()) reading.deliver([&] { return readOffsetLine(line, game); });
  }
}

}  // namespace kinrow::records
