#include "engine/records/position_reader.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/records/board_reader.h"
#include "engine/records/formats.h"
#include "engine/records/game_guess.h"
#include "engine/records/link_reader.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tokens.h"
#include "engine/records/typed_line.h"

namespace kinrow::records {
namespace {

constexpr size_t kMaxTypedBytes = 1 << 20;

template <class Read>
auto unlessRefused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// The games of a record, of which only one is kept.
struct PickedGame {
  PickedGame(std::string_view bytes, const ReadSettings& settings, std::optional<int64_t> wanted)
      : number(wanted) {
    const auto onGame = [&](const GameRecord& record) {
      hasGoodGame = true;
      if (++count == number.value_or(1)) state = finalState(record);
    };
    const auto onBad = [&](const BadRecord& bad) {
      ++count;
      if (count == number.value_or(count) && !fault) fault = bad;
    };
    try {
      readRecords(bytes, settings, {onGame, onBad});
    } catch (const Error& error) {
      fault = BadRecord{0, error.what()};
    }
  }

  GameState result() const {
    if (fault && fault->line <= 1) throw Error(fault->cause);
    if (fault) throw Error(fmt::format("line {}: {}", fault->line, fault->cause));
    if (count == 0) throw Error("there is no game in it");
    if (!state) throw Error(fmt::format("--number is {}, but the last game is {}", *number, count));
    if (count > 1 && !number) throw Error(fmt::format("it has {} games; add --number", count));
    return *state;
  }

  std::optional<int64_t> number;
  int64_t count = 0;
  bool hasGoodGame = false;
  std::optional<GameState> state;
  std::optional<BadRecord> fault;
};

TypedPosition positionOfRecord(std::string_view text, const ReadSettings& settings) {
  return {PickedGame(text, settings, std::nullopt).result(), !settings.game};
}

/// Kaggle gives the board's size apart from the observation.
Game gameOfConfiguration(const nlohmann::json& configuration) {
  const auto setting = [&](const char* key, int usual) {
    if (!configuration.contains(key)) return usual;
    const nlohmann::json& value = configuration[key];
    return static_cast<int>(
        parseInteger(key, value.is_structured() ? "a list" : value.dump(), 1, kMaxBoardSide));
  };
  return {Variant::kConnect4, setting("columns", 7), setting("rows", 6), setting("inarow", 4)};
}

TypedPosition positionOfObject(std::string_view text, const ReadSettings& settings) {
  // Python prints a dictionary with single quotes.
  std::string quoted(text);
  if (quoted.find('"') == std::string::npos) std::ranges::replace(quoted, '\'', '"');
  const auto object = nlohmann::json::parse(quoted, nullptr, false);
  if (!object.is_object()) throw Error("the position is not one whole JSON object");
  const auto hasText = [&](const char* key) {
    return object.contains(key) && object[key].is_string();
  };
  std::optional<Game> game = settings.game;
  if (hasText("fen")) {
    if (!game && hasText("game")) game = Game::parse(object["game"].get<std::string>());
    return {GameState::parse(object["fen"].get<std::string>(), game), !game};
  }

  const nlohmann::json& seen = object.contains("observation") ? object["observation"] : object;
  if (!seen.contains("board") || !seen["board"].is_array()) {
    if (object.contains("steps") || object.contains("moves"))
      return positionOfRecord(text, settings);
    throw Error("a position in JSON needs the key 'fen' or 'board'");
  }
  if (!game && object.contains("configuration"))
    game = gameOfConfiguration(object["configuration"]);
  // Writing a deep list out again would overflow the stack.
  const auto isRowOrCell = [](const nlohmann::json& row) {
    return std::ranges::none_of(row, [](const auto& cell) { return cell.is_structured(); });
  };
  std::optional<Position> position;
  if (std::ranges::all_of(seen["board"], isRowOrCell))
    position = readCellList(seen["board"].dump(), game, false);
  if (!position) throw Error("'board' must be a list of the cells, top row first");
  for (const Side side : {kX, kO}) {
    if (seen.contains("mark") && seen["mark"] == (side == kX ? 1 : 2)) position->setToMove(side);
  }
  return {GameState(*position), !game};
}

void playTypedMoves(Replay& replay, std::string_view typed, bool zeroBased) {
  std::string text(typed);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  std::ranges::replace(text, '\'', ' ');
  std::ranges::replace(text, '\r', '\n');
  // Elsewhere a bare number is a column, or a slip that must not pass unseen.
  const bool isCounted = text.starts_with("1 ") && !replay.game().hasGravity();
  for (TextLines lines(text); !lines.atEnd(); lines.advance()) {
    const TypedLine line = splitTypedLine(lines.text(), !isCounted);
    if (line.firstNumber > static_cast<int64_t>(replay.nextNumber()))
      replay.fail(fmt::format("it is numbered {}", *line.firstNumber));
    // A record passes over stray marks, but here they may be a row of a picture.
    const bool endsInMarks =
        splitWords(lines.text()).back().find_first_not_of("-_!?.") == std::string_view::npos;
    if (endsInMarks || (line.words.empty() && line.firstNumber))
      replay.fail(quote(lines.text()) + " is neither moves nor a whole board");
    for (const std::string& word : line.words) replay.playWord(word, zeroBased);
  }
}

/// The text before each word `moves`, and after the last.
std::vector<std::string_view> splitAtMovesWord(std::string_view text) {
  constexpr std::string_view kWord = "moves";
  const std::string lower = toLower(text);
  std::vector<std::string_view> parts;
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(lower.find(kWord, start), text.size());
    parts.push_back(trim(text.substr(start, end - start)));
    start = end + kWord.size();
  }
  return parts;
}

/// Reads a text whose game, if it named one, has moved into the settings.
class PositionReading {
 public:
  PositionReading(const ReadSettings& settings, const Game& usualGame)
      : settings_(settings), usualGame_(usualGame) {}

  TypedPosition read(std::string_view text) const {
    if (text.starts_with('{') && trim(text.substr(1)).find_first_of("\"'}") == 0)
      return positionOfObject(text, settings_);
    const std::vector<std::string_view> parts = splitAtMovesWord(text);
    const bool isFromStart = parts[0].empty() || equalsIgnoringCase(parts[0], "startpos");
    const std::optional<Picture> board = isFromStart ? std::nullopt : readBoard(parts[0]);
    if (!board && isRecord(text)) return positionOfRecord(text, settings_);
    // A FEN has the best account of its own fault.
    if (!board && isFaultyBoard(parts[0])) parseBoard(parts[0], settings_.game);

    const auto moves = std::span(parts).subspan(board || isFromStart ? 1 : 0);
    if (!board) return {playFromStart(moves), !settings_.game};
    requireOneReading(parts[0], board->position);
    return {play(GameState(board->position), moves), !settings_.game && !board->namesGame};
  }

 private:
  std::optional<Picture> readBoard(std::string_view text) const {
    const std::optional<Game>& game = settings_.game;
    if (looksLikeBoard(text, game)) {
      if (const auto plain = unlessRefused([&] { return parseBoard(text, game); }))
        return Picture{*plain};
    }
    // A picture may begin with a bracket too, around a stone.
    const bool isList = text.find(',') != std::string_view::npos && text.starts_with('[');
    if (!isList) {
      if (auto picture = readPicture(text, game)) return picture;
    }
    const std::optional<Position> list = readCellList(text, game, settings_.zeroBased);
    return list ? std::optional(Picture{*list}) : std::nullopt;
  }

  bool mayBeColumns() const { return !settings_.game || settings_.game->hasGravity(); }

  bool isRecord(std::string_view text) const {
    const bool hasColumns = settings_.zeroBased || (settings_.game && mayBeColumns());
    return looksLikePgn(text) || looksLikeSgf(text) || looksLikePsq(text) ||
           (!hasColumns && looksLikePairs(text) && text.find(' ') != std::string_view::npos);
  }

  bool isFaultyBoard(std::string_view text) const {
    if (text.starts_with("[[")) return true;
    if (!text.empty() && text.find_first_not_of("012") == std::string_view::npos)
      return !mayBeColumns() ||
             (text.find('0') != std::string_view::npos && !settings_.zeroBased && !settings_.game);
    return text.substr(0, text.find("1/2-")).find('/') != std::string_view::npos &&
           text.find('{') == std::string_view::npos;
  }

  /// Nine digits may be a board of tic-tac-toe, or columns.
  void requireOneReading(std::string_view text, const Position& board) const {
    if (settings_.game || text.find_first_not_of("012, ") != std::string_view::npos) return;
    const auto columns = unlessRefused([&] { return playFromStart(std::span(&text, 1)); });
    if (!columns) return;
    throw Error(
        fmt::format("this can be a board of {0} or columns of {1}; add --game {0} or "
                    "--game {1}",
                    board.game().spec(), columns->game().spec()));
  }

  GameState play(const GameState& start, std::span<const std::string_view> moves) const {
    Replay replay(start);
    for (const std::string_view part : moves) playTypedMoves(replay, part, settings_.zeroBased);
    return replay.state();
  }

  GameState playFromStart(std::span<const std::string_view> moves) const {
    const bool hasMoves = !std::ranges::all_of(moves, &std::string_view::empty);
    if (settings_.game || usualGame_ != Game() || !hasMoves)
      return play(GameState(settings_.game.value_or(usualGame_)), moves);
    GameGuess guess;
    for (const std::string_view part : moves) guess.see(part);
    try {
      return play(GameState(guess.game()), moves);
    } catch (const Error& error) {
      if (guess.game() == Game()) throw;
      throw Error(fmt::format("{} (read as {}; --game names another game)", error.what(),
                              guess.game().spec()));
    }
  }

  const ReadSettings& settings_;
  const Game& usualGame_;
};

/// Without the quotes or the code fence that came along when it was copied.
std::string_view withoutWrapping(std::string_view text) {
  text = trim(text);
  if (text.starts_with("```") && text.find('\n') != std::string_view::npos)
    text.remove_prefix(text.find('\n'));
  while (text.starts_with('`')) text.remove_prefix(1);
  while (text.ends_with('`')) text.remove_suffix(1);
  const bool isQuoted = text.size() > 1 && (text[0] == '"' || text[0] == '\'') &&
                        text.find(text[0], 1) == text.size() - 1;
  return trim(isQuoted ? text.substr(1, text.size() - 2) : text);
}

/// Takes a game's name, of up to three words, off the front.
std::optional<Game> takeGameName(std::string_view& text) {
  constexpr int kMostWords = 3;
  size_t end = 0;
  for (int count = 0; count < kMostWords && end < text.size(); ++count) {
    end = std::min(text.find_first_of(kBlanks, text.find_first_not_of(kBlanks, end)), text.size());
    std::string_view name = text.substr(0, end);
    if (name.ends_with(':') || name.ends_with(',')) name.remove_suffix(1);
    const bool goesOn = startsWithIgnoringCase(trim(text.substr(end)), "overline");
    if (goesOn || !Game::isName(name.substr(0, name.find(':')))) continue;
    text = trim(text.substr(end));
    return Game::parse(name);
  }
  return std::nullopt;
}

TypedPosition positionOfLink(std::string_view link, ReadSettings settings) {
  const LinkedGame linked = readLink(link);
  const bool isNamed = settings.game || !linked.game.empty();
  if (looksLikePgn(linked.text)) return {positionOfRecord(linked.text, settings).state, false};
  if (!isNamed) {
    GameGuess guess;
    guess.see(linked.text);
    settings.game = guess.game().k() == 5 ? guess.game() : Game::parse("freestyle");
  }
  return {GameState::parse(linked.text, settings.game ? settings.game : Game::parse(linked.game)),
          !isNamed};
}

}  // namespace

TypedPosition readPosition(std::string_view text, const ReadSettings& settings,
                           const Game& usualGame) {
  if (!settings.zeroBased) {
    if (auto plain =
            unlessRefused([&] { return GameState::parse(text, settings.game, usualGame); }))
      return {std::move(*plain), !settings.game && usualGame == Game(), true};
  }
  if (text.size() > kMaxTypedBytes) throw Error("a position may have at most 1 MB");
  const std::string plain = plainTyping(text);
  text = withoutWrapping(plain);
  ReadSettings own = settings;
  if (const std::optional<Game> named = takeGameName(text)) {
    if (own.game && own.game != named) {
      throw Error(
          fmt::format("the position is of {}, but --game is {}", named->spec(), own.game->spec()));
    }
    own.game = named;
  }
  if (looksLikeLink(text)) return positionOfLink(text, own);
  return PositionReading(own, usualGame).read(text);
}

TypedPosition readPositionFile(std::string_view bytes, const ReadSettings& settings,
                               std::optional<int64_t> number) {
  const PickedGame picked(bytes, settings, number);
  if (picked.fault && !number && bytes.size() <= kMaxTypedBytes) {
    const auto text = unlessRefused([&] { return normalizeText(bytes, settings.encoding); });
    const auto read = [&] { return readPosition(text.value_or(""), settings); };
    // The fault of a picture is better named as a board's than as a move's.
    const bool isPicture = text && cellsInPictureLine(plainTyping(TextLines(*text).text())) > 1U;
    const std::optional<TypedPosition> typed = isPicture ? read() : unlessRefused(read);
    // A board's ruler reads as a game; but the moves of several games are not one.
    const bool isBlank = typed && typed->isPlain && typed->state.position().stoneCount() == 0;
    if (typed && !isBlank && (!picked.hasGoodGame || typed->state.moves().empty())) return *typed;
  }
  return {picked.result(), !settings.game};
}

}  // namespace kinrow::records
