// An episode of Kaggle's ConnectX: one game, as the steps of its two agents.

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/formats.h"
#include "engine/records/match_file.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"

namespace kinrow::records {
namespace {

using EpisodeJson = nlohmann::json;

constexpr size_t kMaxEpisodeBytes = 4 << 20;

Game episodeGame(const EpisodeJson& episode) {
  const std::string name = episode.value("name", "connectx");
  if (name != "connectx") throw Error("this episode is of " + quote(name) + ", not of connectx");
  const auto setting = [&](const char* key, int usual) {
    const double value = episode.at("configuration").value(key, static_cast<double>(usual));
    return static_cast<int>(parseInteger(key, fmt::format("{}", value), 1, kMaxBoardSide));
  };
  return {Variant::kConnect4, setting("columns", 7), setting("rows", 6), setting("inarow", 4)};
}

/// An agent that failed has no reward.
Result episodeResult(const EpisodeJson& episode) {
  const EpisodeJson& last = episode.at("steps").at(episode.at("steps").size() - 1);
  const auto rewardOf = [&](Side side) {
    const EpisodeJson& reward = last.at(side).at("reward");
    return reward.is_number() ? reward.get<double>() : -2;
  };
  if (last.at(kX).at("status") == "ACTIVE" || last.at(kO).at("status") == "ACTIVE") {
    return Result::kOngoing;
  }
  if (rewardOf(kX) == rewardOf(kO)) return Result::kDraw;
  return winFor(rewardOf(kX) > rewardOf(kO) ? kX : kO);
}

GameRecord replayEpisode(const EpisodeJson& episode, Reading& reading) {
  Replay replay{GameState(episodeGame(episode))};
  const EpisodeJson& steps = episode.at("steps");
  for (size_t step = 1; step < steps.size(); ++step) {
    const Position& position = replay.state().position();
    const Side mover = position.toMove();
    if (steps.at(step - 1).at(mover).at("status") != "ACTIVE") {
      replay.fail(fmt::format("{} is to move, but is not active", letterOf(mover)));
    }
    const EpisodeJson& action = steps.at(step).at(mover).at("action");
    const double number = action.is_number() ? action.get<double>() : -1;
    const bool isColumn =
        number >= 0 && number < position.game().width() && number == std::floor(number);
    const int column = isColumn ? static_cast<int>(number) : 0;
    const Cell cell{column, position.columnHeight(column)};
    if (isColumn && position.isOpen(cell)) {
      replay.play(cell);
    } else if (step + 1 == steps.size()) {
      reading.warn("the last action is no open column, which loses");
    } else {
      replay.fail("the action is no open column");
    }
  }
  GameRecord record = replay.finish(episodeResult(episode));
  for (const Side side : {kX, kO}) {
    const EpisodeJson::json_pointer name(fmt::format("/info/TeamNames/{}", static_cast<int>(side)));
    if (episode.contains(name) && episode.at(name).is_string())
      record.players[side] = readableName(episode.at(name).get<std::string>());
  }
  return record;
}

}  // namespace

bool looksLikeEpisode(std::string_view text) {
  // A title or a code fence may stand around it, but no other format's opening.
  const size_t open = text.find_first_of("{([");
  return open != std::string_view::npos && text[open] == '{' &&
         !looksLikeMatchLine(text.substr(open)) &&
         text.find("\"configuration\"", open) != std::string_view::npos;
}

void readEpisode(std::string_view text, Reading& reading) {
  if (text.size() > kMaxEpisodeBytes) {
    throw Error(fmt::format("an episode may hold at most {} MB", kMaxEpisodeBytes >> 20));
  }
  const size_t start = text.find('{');
  std::string_view json = text.substr(start);
  if (json.find('}') != std::string_view::npos) json = json.substr(0, json.rfind('}') + 1);
  reading.deliver([&] {
    try {
      return replayEpisode(EpisodeJson::parse(json), reading);
    } catch (const EpisodeJson::parse_error& error) {
      reading.at(1 + std::ranges::count(text.substr(0, start + error.byte), '\n'));
      throw Error(fmt::format("the episode's JSON is damaged at byte {}", start + error.byte));
    } catch (const EpisodeJson::exception& error) {
      // The library's message starts with its own code, in brackets.
      const std::string_view cause = error.what();
      throw Error(fmt::format("this is no ConnectX episode:{}", cause.substr(cause.find(']') + 1)));
    }
  });
}

}  // namespace kinrow::records
