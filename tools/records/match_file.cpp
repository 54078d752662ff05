#include "tools/records/match_file.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/game/referee.h"
#include "tools/records/text_file.h"

namespace kinrow::records {
namespace {

using MatchJson = nlohmann::ordered_json;

constexpr int kMatchFileVersion = 1;
constexpr std::string_view kMatchLineStart = "{\"version\":";

Result resultNamed(const std::string& name) {
  for (const Result result : {Result::kXWins, Result::kOWins, Result::kDraw}) {
    if (toString(result) == name) return result;
  }
  throw Error("unknown result " + quote(name));
}

Ending endingNamed(const std::string& name) {
  const auto* found = std::ranges::find(kEndingNames, name);
  if (found == kEndingNames.end()) throw Error("unknown ending " + quote(name));
  return static_cast<Ending>(found - kEndingNames.begin());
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
  return result;
}

void requireConsistent(const MatchGame& game, Result onBoard) {
  const GameRecord& record = game.record;
  const bool agrees = isForfeit(game.ending)
                          ? onBoard == Result::kOngoing && record.result != Result::kDraw
                          : onBoard == record.result;
  if (!agrees) throw Error("the moves do not lead to the recorded result");
  if (game.number < 1 || game.number > kMaxMatchGames) throw Error("the number is out of range");
  if (game.times.size() > record.moves.size()) throw Error("there are more times than moves");
  if (game.engines.size() > kMaxMatchEngines) throw Error("there are too many engines");
  if (record.players[kX] == record.players[kO]) throw Error("both players have the same name");
  for (const std::string& player : record.players) {
    if (std::ranges::count(game.engines, player) != 1) {
      throw Error(quote(player) + " is not one of the engines");
    }
  }
}

MatchGame matchGameFrom(const MatchJson& json) {
  if (const int version = json.at("version").get<int>(); version != kMatchFileVersion) {
    throw Error(fmt::format("the line has version {}, and this Kinrow reads version {}", version,
                            kMatchFileVersion));
  }
  MatchGame game;
  json.at("match").get_to(game.matchId);
  json.at("engines").get_to(game.engines);
  json.at("number").get_to(game.number);
  json.at("x").get_to(game.record.players[kX]);
  json.at("o").get_to(game.record.players[kO]);
  json.at("comment").get_to(game.record.comment);
  game.record.result = resultNamed(json.at("result").get<std::string>());
  game.ending = endingNamed(json.at("ending").get<std::string>());
  for (const int64_t time : json.at("microseconds").get<std::vector<int64_t>>()) {
    if (time < 0 || time > int64_t{1} << 48) throw Error("a time is out of range");
    game.times.emplace_back(time);
  }
  requireConsistent(game, replayMatchMoves(json, game.record));
  return game;
}

}  // namespace

std::string toMatchLine(const MatchGame& game) {
  const GameRecord& record = game.record;
  Position end = record.start;
  MatchJson moves = MatchJson::array();
  for (const Cell move : record.moves) {
    end.place(move);
    moves.push_back(toString(move));
  }
  MatchJson times = MatchJson::array();
  for (const auto time : game.times) times.push_back(time.count());

  MatchJson json;
  json["version"] = kMatchFileVersion;
  json["match"] = game.matchId;
  json["engines"] = game.engines;
  json["number"] = game.number;
  json["game"] = record.game().spec();
  json["x"] = record.players[kX];
  json["o"] = record.players[kO];
  json["result"] = toString(record.result);
  json["ending"] = nameOf(game.ending);
  json["forfeit"] = isForfeit(game.ending);
  json["comment"] = record.comment;
  json["start"] = record.isSetUp() ? toFen(record.start) : "startpos";
  json["moves"] = std::move(moves);
  json["opening_plies"] = game.openingPlies();
  json["fen"] = toFen(end);
  json["microseconds"] = std::move(times);
  return json.dump(-1, ' ', false, MatchJson::error_handler_t::replace) + "\n";
}

bool looksLikeMatchLine(std::string_view text) {
  return !text.empty() && kMatchLineStart.starts_with(text.substr(0, kMatchLineStart.size()));
}

MatchGame parseMatchLine(std::string_view line) {
  const MatchJson json = MatchJson::parse(line, nullptr, false);
  if (!json.is_object()) throw Error("this is not a game of a match file: " + quote(line));
  try {
    return matchGameFrom(json);
  } catch (const MatchJson::exception& error) {
    // The library's message starts with its own code, in brackets.
    const std::string_view cause = error.what();
    throw Error(
        fmt::format("this is not a game of a match file:{}", cause.substr(cause.find(']') + 1)));
  }
}

bool readMatchFile(const std::string& path, const std::function<void(const MatchGame&)>& visit) {
  bool halfWritten = false;
  forEachLine(path, [&](std::string_view line) {
    if (halfWritten) throw Error("the line before this one is damaged");
    halfWritten = looksLikeMatchLine(line) && !MatchJson::accept(line);
    if (!halfWritten) visit(parseMatchLine(line));
  });
  return !halfWritten;
}

}  // namespace kinrow::records
