#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/records/formats.h"
#include "engine/records/game_guess.h"
#include "engine/records/pgn_game.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tokens.h"

namespace kinrow::records {
namespace {

/// Past these, a game's variations and comments are not kept.
constexpr size_t kMaxPgnTokens = 1'000'000;
constexpr int kMaxPgnDepth = 1'000;

void addPgnToken(PgnGame& game, PgnToken token) {
  const bool isPastLimit = game.tokens.size() > kMaxPgnTokens || game.variationDepth > kMaxPgnDepth;
  game.isTooLarge = game.isTooLarge || isPastLimit;
  if (!game.isTooLarge) game.tokens.push_back(std::move(token));
}

bool isTagLine(std::string_view line) {
  constexpr size_t kLongestName = 256;
  return line.size() > 1 && line[0] == '[' && isLetter(line[1]) &&
         line.substr(0, kLongestName).find('"') != std::string_view::npos;
}

/// Takes `[Name "value"]` off the front of the line.
void takeTag(std::string_view& line, PgnGame& game) {
  size_t at = line.find('"');
  std::string& value = game.tags.emplace_back(trim(line.substr(1, at - 1)), "").second;
  // Programs forget to escape quotes, so only one before the bracket closes the value.
  for (++at; at < line.size(); ++at) {
    if (line[at] == '"' && trim(line.substr(at + 1)).starts_with(']')) break;
    const std::string_view rest = line.substr(at);
    if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) ++at;
    value += line[at];
  }
  line.remove_prefix(std::min(line.find(']', at), line.size() - 1) + 1);
}

void takeMovetextWord(std::string_view word, size_t line, PgnGame& game) {
  if (word.starts_with('$')) return;
  const std::optional<Result> result = resultOfToken(word);
  if (game.variationDepth == 0) game.result = result;
  takeMoveNumber(word);
  const std::string_view marks = word.substr(std::min(word.find_first_of("!?+#"), word.size()));
  word.remove_suffix(marks.size());
  // One move too many is enough to get the game refused.
  if (result || word.empty() || word == "..." || game.moves.size() > kMaxCells) return;
  if (word == "--") word = "pass";
  addPgnToken(game, {PgnToken::kMove, std::string(word).append(marks), line});
  if (game.variationDepth > 0) return;
  game.moves.push_back({word, line});
  game.comment.clear();
}

/// Takes a word, a bracket or the line's part of a comment off the front of the line.
void takeMovetextToken(std::string_view& text, size_t line, PgnGame& game) {
  size_t length = 1;
  if (game.inComment) {
    length = std::min(text.find('}'), text.size());
    if (game.variationDepth == 0) game.comment.append(text.substr(0, length)) += ' ';
    if (!game.isTooLarge) game.tokens.back().text.append(text.substr(0, length)) += ' ';
    game.inComment = length == text.size();
    length += game.inComment ? 0 : 1;
  } else if (text[0] == ';') {
    length = text.size();
  } else if (text[0] == '{') {
    game.inComment = true;
    addPgnToken(game, {PgnToken::kComment});
  } else if (text[0] == '(' || text[0] == ')') {
    game.variationDepth = std::max(game.variationDepth + (text[0] == '(' ? 1 : -1), 0);
    addPgnToken(game, {text[0] == '(' ? PgnToken::kOpen : PgnToken::kClose});
  } else {
    length = std::min(text.find_first_of(" \t{();[", 1), text.size());
    takeMovetextWord(text.substr(0, length), line, game);
  }
  text.remove_prefix(length);
}

/// Cuts a file into games. One ends at its result or where the next one's tags begin, which may be
/// in the middle of a line.
class PgnScanner {
 public:
  PgnScanner(std::string_view text, TextLines lines)
      : text_(text), lines_(lines), rest_(lines.text()) {}

  bool atEnd() const { return lines_.atEnd(); }
  size_t line() const { return lines_.number(); }

  PgnGame takeGame() {
    PgnGame game;
    for (bool inMovetext = false; !atEnd() && !game.result; skipBlanks(game)) {
      if (isTagLine(rest_) && !(game.inComment && isPartOfComment())) {
        if (inMovetext) break;
        takeTag(rest_, game);
      } else {
        inMovetext = true;
        takeMovetextToken(rest_, line(), game);
        if (game.result) skipRemark();
      }
    }
    return game;
  }

 private:
  void skipBlanks(const PgnGame& game) {
    for (rest_ = trim(rest_); rest_.empty() && !atEnd();) {
      lines_.advance();
      const bool isEscaped = lines_.text().starts_with('%') && !game.inComment;
      rest_ = isEscaped ? "" : lines_.text();
    }
  }

  /// What follows a result on its line is passed over, up to another game.
  void skipRemark() {
    for (bool inProse = false; !(rest_ = trim(rest_)).empty();) {
      if (isTagLine(rest_) || (!inProse && rest_.starts_with("1."))) return;
      if (rest_[0] == ';') {
        rest_ = {};
      } else if (rest_[0] == '{') {
        skipComment();
      } else {
        inProse = true;
        rest_.remove_prefix(std::min(rest_.find_first_of("[{;", 1), rest_.size()));
      }
    }
  }

  /// One that is never closed ends with its line.
  void skipComment() {
    while (rest_.find('}') == std::string_view::npos) {
      rest_.remove_prefix(rest_.size());
      if (!isCommentClosed()) return;
      lines_.advance();
      rest_ = lines_.text();
    }
    rest_.remove_prefix(rest_.find('}') + 1);
  }

  /// For a tag within a comment. One that is never closed must not swallow the games after it, and
  /// those begin a line.
  bool isPartOfComment() { return rest_.size() < lines_.text().size() || isCommentClosed(); }

  bool isCommentClosed() {
    const size_t at = rest_.data() - text_.data();
    if (nextBrace_ < at) nextBrace_ = text_.find_first_of("{}", at);
    return nextBrace_ != std::string_view::npos && text_[nextBrace_] == '}';
  }

  std::string_view text_;
  TextLines lines_;

  /// What is left of the current line.
  std::string_view rest_;
  size_t nextBrace_ = 0;
};

GameState pgnStart(const PgnGame& pgn, Reading& reading) {
  std::optional<Game> game = reading.settings().game;
  const std::string_view variant = pgn.tag("variant");
  if (gameOfRule(variant)) {
    game = reading.gameFor({.rule = variant});
  } else if (!variant.empty() && variant != "?") {
    const std::string cause =
        "the variant " + quote(readableText(variant)) + " is not a game that Kinrow knows";
    if (!game) throw Error(cause + "; if it is one by another name, give --game");
    reading.warn(cause + ", so it is read as " + game->spec());
  }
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
  if (pgn.isTooLarge) {
    reading.warn("the variations are too many or too deep, so only the main line is read");
  } else {
    record.tree = std::make_shared<const GameTree>(treeOfPgn(pgn, record, reading));
    if (record.comment.empty()) record.comment = (*record.tree)[kRoot].text("C");
  }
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
  for (PgnScanner scanner(text, firstTagLine(text)); !scanner.atEnd();) {
    reading.at(scanner.line());
    const PgnGame game = scanner.takeGame();
    if (game.tags.empty() && game.moves.empty()) continue;
    reading.deliver([&] { return (isPlayOkGame(game) ? replayPlayOk : replayPgn)(game, reading); });
  }
}

}  // namespace kinrow::records
