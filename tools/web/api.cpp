#include "tools/web/api.h"

#include <limits>

#include "engine/base/text.h"
#include "tools/analysis/json_forms.h"
#include "tools/records/record_writer.h"
#include "tools/records/replay.h"
#include "tools/records/text_encoding.h"

namespace kinrow::web {
namespace {

std::string_view fieldText(const Fields& fields, const std::string& name) {
  const auto found = fields.find(name);
  return found == fields.end() ? std::string_view() : found->second;
}

int64_t fieldNumber(const Fields& fields, const std::string& name, int64_t min, int64_t max,
                    int64_t usual) {
  const std::string_view text = fieldText(fields, name);
  return text.empty() ? usual : parseInteger(name, text, min, max);
}

std::optional<Game> fieldGame(const Fields& fields) {
  const std::string_view spec = fieldText(fields, "game");
  return spec.empty() ? std::nullopt : std::optional(Game::parse(spec));
}

GameState fieldState(const Fields& fields, const Game& usualGame = {}) {
  return GameState::parse(fieldText(fields, "position"), fieldGame(fields), usualGame);
}

Limits fieldLimits(const Fields& fields, const Limits& caps) {
  const Milliseconds asked(fieldNumber(fields, "movetime", 1, kLongestSearch.count(), 1000));
  Limits limits = caps;
  limits.moveTime = std::min(asked, caps.moveTime.value_or(asked));
  return limits;
}

/// Sets every option that a request can, as an earlier request may have used the engine.
void tune(Engine& engine, int lines, int level, uint64_t seed) {
  Options options = engine.options();
  options.multiPv = lines;
  options.skillLevel = level;
  options.seed = seed;
  engine.setOptions(options);
}

}  // namespace

std::string describeBoard(const Fields& fields, const Game& usualGame) {
  return analysis::boardJson(records::recordOf(fieldState(fields, usualGame)));
}

std::string listRecords(const Fields& fields, std::string_view bytes) {
  std::vector<records::GameRecord> games;
  std::vector<records::BadRecord> badRecords;
  size_t total = 0;
  const auto onGame = [&](const records::GameRecord& record) {
    if (++total <= kMaxListedGames) games.push_back(record);
  };
  const auto onBadRecord = [&](const records::BadRecord& bad) {
    if (badRecords.size() < kMaxListedGames) badRecords.push_back(bad);
  };
  records::readRecords(
      bytes, {fieldGame(fields), fields.contains("zero-based"), fields.contains("variations")},
      {onGame, onBadRecord});
  return analysis::recordListJson(games, badRecords, total);
}

std::string exportRecord(const Fields& fields) {
  records::GameRecord record = records::recordOf(fieldState(fields));
  record.players = {records::readableName(fieldText(fields, "x")),
                    records::readableName(fieldText(fields, "o"))};
  record.comment = records::readableText(fieldText(fields, "comment"));
  for (const Result result : {Result::kXWins, Result::kOWins, Result::kDraw}) {
    const bool isRecorded = toString(result) == fieldText(fields, "result");
    if (isRecorded && record.result == Result::kOngoing) record.result = result;
  }
  return records::writeRecord(record, fieldText(fields, "format"));
}

Task searchTask(const Fields& fields, const Limits& caps) {
  constexpr int kBest = Options::kFullStrength;
  const auto lines = static_cast<int>(fieldNumber(fields, "lines", 1, kMaxCells, 1));
  const auto level = static_cast<int>(fieldNumber(fields, "level", 0, kBest, kBest));
  const uint64_t seed = fieldNumber(fields, "seed", 0, std::numeric_limits<int64_t>::max(), 0);
  return [=, state = fieldState(fields), limits = fieldLimits(fields, caps)](
             Engine& engine, const std::atomic<bool>& cancel, const Emit& emit) mutable {
    tune(engine, lines, level, seed);
    limits.cancel = &cancel;
    const auto send = [&](const Report& report) { emit(analysis::searchJson(report)); };
    send(engine.search(state, limits, send));
  };
}

Task reviewTask(const Fields& fields, const Limits& caps) {
  return [record = records::recordOf(fieldState(fields)), limits = fieldLimits(fields, caps)](
             Engine& engine, const std::atomic<bool>& cancel, const Emit& emit) mutable {
    tune(engine, 1, Options::kFullStrength, 0);
    limits.cancel = &cancel;
    analysis::reviewGame(engine, record, limits, [&](const analysis::MoveReview& move) {
      emit(analysis::moveReviewJson(move));
    });
  };
}

}  // namespace kinrow::web
