#include <algorithm>
#include <map>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/records/formats.h"
#include "engine/records/game_guess.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tokens.h"

namespace kinrow::records {
namespace {

struct PgnMove {
  std::string_view text;
  size_t line = 0;
};

/// One game as it is written, before its moves are judged.
struct PgnGame {
  /// By name in small letters.
  std::map<std::string, std::string> tags;
  std::vector<PgnMove> moves;

  /// The comment after the last move, where cutechess says how the game ended.
  std::string comment;
  std::optional<Result> result;

  bool inComment = false;
  int variationDepth = 0;

  std::string_view tag(const std::string& name) const {
    const auto found = tags.find(name);
    return found == tags.end() ? std::string_view() : found->second;
  }
};

bool isTagLine(std::string_view line) {
  return line.size() > 1 && line[0] == '[' && isLetter(line[1]) &&
         line.find('"') != std::string_view::npos;
}

/// Takes every `[Name "value"]` off the front of the line.
void takeTags(std::string_view& line, PgnGame& game) {
  while (isTagLine(line)) {
    size_t at = line.find('"');
    std::string& value = game.tags[toLower(trim(line.substr(1, at - 1)))];
    value.clear();
    // Programs forget to escape quotes, so only one before the bracket closes the value.
    for (++at; at < line.size(); ++at) {
      if (line[at] == '"' && trim(line.substr(at + 1)).starts_with(']')) break;
      const std::string_view rest = line.substr(at);
      if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) ++at;
      value += line[at];
    }
    line = trim(line.substr(std::min(line.find(']', at), line.size() - 1) + 1));
  }
}

void takeMovetextWord(std::string_view word, size_t line, PgnGame& game) {
  if (game.variationDepth > 0 || word.starts_with('$')) return;
  game.result = resultOfToken(word);
  takeMoveNumber(word);
  word = word.substr(0, word.find_first_of("!?+#"));
  // One move too many is enough to get the game refused.
  if (game.result || word.empty() || word == "..." || game.moves.size() > kMaxCells) return;
  game.moves.push_back({word, line});
  game.comment.clear();
}

void takeMovetext(std::string_view text, size_t line, PgnGame& game) {
  while (!text.empty() && !game.result) {
    size_t length = 1;
    if (game.inComment) {
      length = std::min(text.find('}'), text.size());
      if (game.variationDepth == 0) game.comment.append(text.substr(0, length)) += ' ';
      game.inComment = length == text.size();
      length += game.inComment ? 0 : 1;
    } else if (text[0] == ';') {
      return;
    } else if (text[0] == '{') {
      game.inComment = true;
    } else if (text[0] == '(' || text[0] == ')') {
      game.variationDepth = std::max(game.variationDepth + (text[0] == '(' ? 1 : -1), 0);
    } else if (!isBlank(text[0])) {
      length = std::min(text.find_first_of(" \t{();"), text.size());
      takeMovetextWord(text.substr(0, length), line, game);
    }
    text.remove_prefix(length);
  }
}

/// A game ends at its result, or where the next one's tags begin.
PgnGame scanPgnGame(TextLines& lines) {
  PgnGame game;
  for (bool inMovetext = false; !lines.atEnd() && !game.result; lines.advance()) {
    std::string_view line = lines.text();
    if (line.starts_with('%')) continue;
    if (inMovetext && isTagLine(line)) break;
    takeTags(line, game);
    inMovetext = inMovetext || !line.empty();
    takeMovetext(line, lines.number(), game);
  }
  return game;
}

GameState pgnStart(const PgnGame& pgn, const Reading& reading) {
  std::optional<Game> game = reading.settings().game;
  if (gameOfRule(pgn.tag("variant"))) game = reading.gameFor({.rule = pgn.tag("variant")});
  GameGuess guess;
  for (const PgnMove& move : pgn.moves) guess.see(move.text);
  return GameState::parse(pgn.tag("fen"), game, guess.game());
}

GameRecord replayPgn(const PgnGame& pgn, Reading& reading) {
  Replay replay(pgnStart(pgn, reading));
  for (const PgnMove& move : pgn.moves) {
    reading.at(move.line);
    replay.playWord(move.text, reading.settings().zeroBased);
  }
  if (pgn.inComment) replay.fail("a comment is not closed with }");
  if (pgn.variationDepth > 0) replay.fail("a variation is not closed with )");
  const std::optional<Result> result = pgn.result ? pgn.result : resultOfToken(pgn.tag("result"));
  GameRecord record = replay.finish(result.value_or(Result::kOngoing));
  record.players = {readableName(pgn.tag("white")), readableName(pgn.tag("black"))};
  record.comment = readableText(pgn.comment);
  return record;
}

/// Passes over a title or the like, above the first tag.
TextLines firstTagLine(std::string_view text) {
  constexpr int kMostTitleLines = 5;
  TextLines lines(text);
  for (int count = 0; count < kMostTitleLines && !isTagLine(lines.text()); ++count) {
    if (lines.text().starts_with('(')) break;
    lines.advance();
  }
  return lines;
}

}  // namespace

bool looksLikePgn(std::string_view text) {
  return isTagLine(firstTagLine(text).text());
}

void readPgn(std::string_view text, Reading& reading) {
  for (TextLines lines = firstTagLine(text); !lines.atEnd();) {
    reading.at(lines.number());
    const PgnGame game = scanPgnGame(lines);
    if (game.tags.empty() && game.moves.empty()) continue;
    reading.deliver([&] { return replayPgn(game, reading); });
  }
}

}  // namespace kinrow::records
