// The formats that write a cell as two numbers: Piskvork's psq and rec, and Yixin's sav.

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/records/formats.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tokens.h"

namespace kinrow::records {
namespace {

constexpr std::string_view kPsqWord = "piskvorky";
constexpr std::string_view kNumberSeparators = ",; \t";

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

  /// The digit before the rule, in the last line of a Gomocup file.
  std::optional<int64_t> winner{};
  bool saysDraw = false;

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
      body.winner = toInteger(line.substr(0, comma));
      body.rule = trim(line.substr(comma + 1));
      if (body.rule.empty() || !isLetter(body.rule[0])) body.damaged = tail;
    } else if (body.winner && line == kPsqDrawLine) {
      body.saysDraw = true;
    } else if (!toInteger(line) && body.names.size() < 2) {
      body.names.push_back(line);
    }
  }
  return body;
}

GameRecord replayBody(const PiskvorkBody& body, const Game& game, int origin, Reading& reading) {
  Replay replay{GameState(game)};
  TextLines lines = body.moves;
  for (size_t count = 1; count <= body.moveCount; ++count, lines.advance()) {
    reading.at(lines.number());
    const std::vector<int64_t> numbers = integersOf(lines.text(), kNumberSeparators);
    try {
      replay.playFromTop(numbers[0] - origin, numbers[1] - origin, lines.text());
    } catch (const Error& error) {
      // A referee writes down the illegal move that loses a game.
      if (count < body.moveCount || count == 1) throw;
      reading.warn(std::string(error.what()) + "; the game is read up to that move");
    }
  }
  if (body.damaged) {
    reading.at(body.damaged->number());
    replay.fail(quote(body.damaged->text()) + " is not a move, which is written x,y,time");
  }
  return replay.finish();
}

/// Gomocup names a file ROUND_ENGINE_ENGINE_WINNER.psq, where 1 is Black and 2 is White.
std::optional<Side> winnerByName(const std::string& path) {
  const std::vector<int64_t> fields = integersOf(fromPath(toPath(path).stem()), "_");
  if (fields.size() != 4 || (fields[3] != 1 && fields[3] != 2)) return std::nullopt;
  return fields[3] == 1 ? kX : kO;
}

/// Gomocup's digit is 1 for the engine that moved first after the opening, whose stones have the
/// time 0. So may a real move; where that is likely, the side that failed to move has lost.
Result gomocupResultOf(const PiskvorkBody& body, const GameRecord& record, const Reading& reading) {
  std::vector<bool> isInstant;
  for (TextLines lines = body.moves; isInstant.size() < body.moveCount; lines.advance()) {
    const std::vector<int64_t> numbers = integersOf(lines.text(), kNumberSeparators);
    isInstant.push_back(numbers.size() < 3 || numbers[2] == 0);
  }
  const size_t opening = std::ranges::find(isInstant, false) - isInstant.begin();
  const bool hasTimes = opening < isInstant.size();
  if (const int64_t digit = body.winner.value_or(0); digit != 1 && digit != 2)
    return body.winner == 0 && (hasTimes || body.saysDraw) ? Result::kDraw : Result::kOngoing;
  // Kinrow writes no times, and its spec as the rule.
  if (!hasTimes && body.rule == record.game().spec()) return winFor(body.winner == 1 ? kX : kO);
  if (const std::optional<Side> named = winnerByName(reading.settings().fileName))
    return winFor(*named);

  bool isOpeningSure = true;
  for (size_t ply = opening + 1; ply < isInstant.size(); ply += 2)
    isOpeningSure = isOpeningSure && !isInstant[ply];
  if (!isOpeningSure || !hasTimes) return winFor(opponent(record.moverAt(record.moves.size())));
  return winFor(record.moverAt(body.winner == 1 ? opening : opening + 1));
}

/// The header is `Piskvorky WIDTHxHEIGHT, LEVEL:LEVEL, PLAYER_WHO_BEGAN`.
GameRecord readPsqGame(std::string_view header, const PiskvorkBody& body, Reading& reading) {
  const std::vector<int64_t> fields = integersOf(header.substr(kPsqWord.size()), "xX,;: \t");
  if (fields.size() < 4) throw Error("the header should read as in 'Piskvorky 20x20, 11:11, 0'");
  const GameClues clues{body.damaged ? "" : body.rule, checkedSize(fields[0], fields[1])};
  GameRecord record = replayBody(body, reading.gameFor(clues), 1, reading);
  if (record.result == Result::kOngoing) record.result = gomocupResultOf(body, record, reading);

  // Only programs are named, and a human has level 0.
  const size_t firstNamed = body.names.size() == 1 && fields[2] == 0 && fields[3] != 0 ? 1 : 0;
  for (size_t at = 0; at < body.names.size(); ++at) {
    record.players[firstNamed + at] = readableName(body.names[at]);
  }
  if (fields.size() > 4 && fields[4] == 1) std::swap(record.players[kX], record.players[kO]);
  return record;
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

}  // namespace kinrow::records
