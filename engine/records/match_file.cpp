#include "engine/records/match_file.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/game/referee.h"
#include "engine/game/rule_numbers.h"
#include "engine/io/json.h"
#include "engine/io/text_file.h"
#include "engine/records/opening_tags.h"

namespace kinrow::records {
namespace {

using MatchJson = nlohmann::json;

/// A line without an opening rule is still written as version 1.
constexpr uint64_t kMatchFileVersion = 2;
constexpr uint64_t kLongestMoveMicroseconds = uint64_t{1} << 48;
constexpr std::string_view kMatchLineStart = "{\"version\":";

/// The library's own conversion would take -1 and 1.5 too.
uint64_t wholeNumberIn(const MatchJson& json, std::string_view what, uint64_t min, uint64_t max) {
  if (json.is_number()) {
    const auto number = json.get<double>();
    if (number == std::floor(number) && number >= min && number <= max) return json.get<uint64_t>();
  }
  throw Error(fmt::format("{} must be a whole number from {} to {}", what, min, max));
}

Result resultNamed(const std::string& name) {
  for (const Result result : {Result::kXWins, Result::kOWins, Result::kDraw}) {
    if (toString(result) == name) return result;
  }
  throw Error("unknown result " + quote(name));
}

Ending endingNamed(const std::string& name) {
  const auto index = std::ranges::find(kEndingNames, name) - kEndingNames.begin();
  if (index == std::ssize(kEndingNames)) throw Error("unknown ending " + quote(name));
  return static_cast<Ending>(index);
}

/// Renju as Gomocup plays it, and as 1.0.0 did.
bool isDrawnWithoutPasses(const Position& position) {
  return position.stoneCount() >= tournamentDrawStones(position.game()).value_or(kMaxCells) ||
         referee::legalMoves(position).empty();
}

/// Reads the start and the moves, and returns what the referee makes of them.
Result replayMatchMoves(const MatchJson& json, GameRecord& record) {
  const Game game = Game::parse(json.at("game").get<std::string>());
  const auto start = json.at("start").get<std::string>();
  record.start = start == "startpos" ? Position(game) : parseBoard(start, game);
  Position position = record.start;
  Result result = referee::judge(position);
  for (const std::string& move : json.at("moves").get<std::vector<std::string>>()) {
    if (result != Result::kOngoing) throw Error(quote(move) + " comes after the end of the game");
    record.moves.push_back(parseMove(move, position));
    result = referee::play(position, record.moves.back());
  }
  const bool endsUnfinished =
      result == Result::kOngoing && json.at("ending") == nameOf(Ending::kNoMoves);
  return endsUnfinished && isDrawnWithoutPasses(position) ? Result::kDraw : result;
}

void requireConsistent(const MatchGame& game, Result onBoard) {
  const GameRecord& record = game.record;
  const bool agrees = isForfeit(game.ending)
                          ? onBoard == Result::kOngoing && record.result != Result::kDraw
                          : onBoard == record.result;
  if (!agrees) throw Error("the moves do not lead to the recorded result");
  if (game.times.size() > record.moves.size()) throw Error("there are more times than moves");
  if (game.engines.size() > kMaxMatchEngines) throw Error("there are too many engines");
  if (record.players[kX] == record.players[kO]) throw Error("both players have the same name");
  for (const std::string& player : record.players) {
    if (std::ranges::count(game.engines, player) != 1) {
      throw Error(quote(player) + " is not one of the engines");
    }
  }
}

void readRuledOpening(const MatchJson& json, MatchGame& game) {
  RuledOpening opening(parseOpeningRule(json.at("opening_rule").get<std::string>()),
                       game.record.game());
  const auto steps = json.at("opening_steps").get<std::string>();
  const bool isWhole = opening.playAll(steps).empty();
  if (!isWhole || !std::ranges::equal(opening.stones(),
                                      std::span(game.record.moves).first(game.openingPlies())))
    throw Error("the opening's steps do not lead to its moves");
  addOpeningTags(game.record, opening);
  game.ruledOpening = std::move(opening);
}

MatchGame matchGameFrom(const MatchJson& json) {
  const uint64_t version = wholeNumberIn(json.at("version"), "the version", 1, UINT32_MAX);
  if (version > kMatchFileVersion) {
    throw Error(fmt::format("the line has version {}, and this Kinrow reads up to version {}",
                            version, kMatchFileVersion));
  }
  MatchGame game;
  json.at("match").get_to(game.matchId);
  json.at("engines").get_to(game.engines);
  game.number = wholeNumberIn(json.at("number"), "the number", 1, kMaxMatchGames);
  json.at("x").get_to(game.record.players[kX]);
  json.at("o").get_to(game.record.players[kO]);
  json.at("comment").get_to(game.record.comment);
  game.record.result = resultNamed(json.at("result").get<std::string>());
  game.ending = endingNamed(json.at("ending").get<std::string>());
  for (const MatchJson& time : json.at("microseconds")) {
    game.times.emplace_back(wholeNumberIn(time, "a time", 0, kLongestMoveMicroseconds));
  }
  requireConsistent(game, replayMatchMoves(json, game.record));
  if (version > 1) readRuledOpening(json, game);
  return game;
}

/// Nothing for the beginning of a line, which is sound as far as it goes.
std::optional<MatchGame> parseUnlessCutShort(std::string_view line) {
  constexpr std::string_view kRefusal = "this is not a game of a match file:";
  try {
    return matchGameFrom(MatchJson::parse(line));
  } catch (const MatchJson::parse_error& error) {
    // A power cut can leave zeros after the part that was written.
    const size_t written = std::min(line.find('\0'), line.size());
    if (looksLikeMatchLine(line) && error.byte > written) return std::nullopt;
    throw Error(fmt::format("{} bad JSON at column {} of {}", kRefusal, error.byte, quote(line)));
  } catch (const MatchJson::exception& error) {
    // The library's message starts with its own code, in brackets.
    const std::string_view cause = error.what();
    throw Error(fmt::format("{}{}", kRefusal, cause.substr(cause.find(']') + 1, 100)));
  }
}

}  // namespace

std::string toMatchLine(const MatchGame& game) {
  const GameRecord& record = game.record;
  Position end = record.start;
  std::vector<std::string> moves;
  moves.reserve(record.moves.size());
  for (const Cell move : record.moves) {
    end.place(move);
    moves.push_back(toString(move));
  }
  std::vector<int64_t> times;
  times.reserve(game.times.size());
  for (const auto time : game.times) times.push_back(time.count());

  Json line;
  line["version"] = game.ruledOpening ? kMatchFileVersion : 1;
  line["match"] = game.matchId;
  line["engines"] = game.engines;
  line["number"] = game.number;
  line["game"] = record.game().spec();
  line["x"] = record.players[kX];
  line["o"] = record.players[kO];
  line["result"] = toString(record.result);
  line["ending"] = nameOf(game.ending);
  line["forfeit"] = isForfeit(game.ending);
  line["comment"] = record.comment;
  line["start"] = record.isSetUp() ? toFen(record.start) : "startpos";
  line["moves"] = moves;
  line["opening_plies"] = game.openingPlies();
  if (game.ruledOpening) {
    line["opening_rule"] = nameOf(game.ruledOpening->rule());
    line["opening_steps"] = game.ruledOpening->text();
    line["opener"] = std::string(1, letterOf(game.openerSide()));
  }
  line["fen"] = toFen(end);
  line["microseconds"] = times;
  return jsonLine(line) + "\n";
}

bool looksLikeMatchLine(std::string_view text) {
  return !text.empty() && kMatchLineStart.starts_with(text.substr(0, kMatchLineStart.size()));
}

MatchGame parseMatchLine(std::string_view line) {
  std::optional<MatchGame> game = parseUnlessCutShort(line);
  if (!game) throw Error("the line is cut short");
  return std::move(*game);
}

bool readMatchFile(const std::string& path, const std::function<void(const MatchGame&)>& visit) {
  bool halfWritten = false;
  forEachLine(path, [&](std::string_view line) {
    if (halfWritten) throw Error("the line before this one is cut short");
    const std::optional<MatchGame> game = parseUnlessCutShort(line);
    halfWritten = !game;
    if (game) visit(*game);
  });
  return !halfWritten;
}

}  // namespace kinrow::records
