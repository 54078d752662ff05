#pragma once

#include <gmock/gmock.h>

#include "engine/base/text.h"
#include "engine/records/record_reader.h"
#include "engine/records/record_writer.h"

namespace kinrow::records {

using Lines = std::vector<std::string>;

inline std::vector<GameRecord> gamesIn(std::string_view bytes, const ReadSettings& settings = {}) {
  std::vector<GameRecord> games;
  readRecords(bytes, settings,
              {[&](const GameRecord& record) { games.push_back(record); },
               [](const BadRecord& bad) { ADD_FAILURE() << bad.line << ": " << bad.cause; }});
  return games;
}

/// "SPEC MOVES" for each game, "LINE: CAUSE" for each bad record and "LINE? CAUSE" for each
/// warning, in order.
inline Lines outline(std::string_view bytes, const ReadSettings& settings = {}) {
  Lines lines;
  const auto onGame = [&](const GameRecord& record) {
    lines.push_back(record.game().spec() + " " + std::string(trim(writeRecord(record, "moves"))));
  };
  const auto onBad = [&](const BadRecord& bad) {
    lines.push_back(std::to_string(bad.line) + ": " + bad.cause);
  };
  const auto onWarning = [&](const BadRecord& doubt) {
    lines.push_back(std::to_string(doubt.line) + "? " + doubt.cause);
  };
  readRecords(bytes, settings, {onGame, onBad, onWarning});
  return lines;
}

inline ReadSettings given(std::string_view spec) {
  return {Game::parse(spec)};
}

}  // namespace kinrow::records
