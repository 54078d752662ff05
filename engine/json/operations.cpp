#include "engine/json/operations.h"

#include <limits>

#include "engine/json/answers.h"
#include "engine/records/record_writer.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"
#include "engine/study/searches.h"

namespace kinrow::json {
namespace {

/// Sets every option that a request can, as an earlier request may have used the engine.
void setSearchOptions(Engine& engine, int lines, int level, uint64_t seed) {
  Options options = engine.options();
  options.multiPv = lines;
  options.skillLevel = level;
  options.seed = seed;
  engine.setOptions(options);
}

}  // namespace

Json describeBoard(const Request& request, const Game& usualGame) {
  return boardAnswer(records::recordOf(request.state(usualGame)));
}

Json listRecords(const Request& request, std::string_view bytes) {
  std::vector<records::GameRecord> games;
  std::vector<records::BadRecord> badRecords;
  std::vector<records::BadRecord> warnings;
  size_t total = 0;
  const auto onGame = [&](const records::GameRecord& record) {
    if (++total <= kMaxListedGames) games.push_back(record);
  };
  const auto addTo = [](std::vector<records::BadRecord>& faults) {
    return [&faults](const records::BadRecord& fault) {
      if (faults.size() < kMaxListedGames) faults.push_back(fault);
    };
  };
  records::readRecords(bytes, request.readSettings(), {onGame, addTo(badRecords), addTo(warnings)});
  return recordListAnswer(games, badRecords, warnings, total);
}

std::string exportRecord(const Request& request) {
  records::GameRecord record = records::recordOf(request.state());
  record.players = {records::readableName(request.text("x")),
                    records::readableName(request.text("o"))};
  record.comment = records::readableText(request.text("comment"));
  for (const Result result : {Result::kXWins, Result::kOWins, Result::kDraw}) {
    const bool isRecorded = toString(result) == request.text("result");
    if (isRecorded && record.result == Result::kOngoing) record.result = result;
  }
  return records::writeRecord(record, request.text("format"));
}

Task searchTask(const Request& request, const Limits& limits) {
  constexpr int kBest = Options::kFullStrength;
  const int lines = request.lines().value_or(1);
  const auto level = static_cast<int>(request.integer("level", 0, kBest).value_or(kBest));
  const uint64_t seed = request.integer("seed", 0, std::numeric_limits<int64_t>::max()).value_or(0);
  return [=, state = request.state(), own = limits](Engine& engine, const std::atomic<bool>& cancel,
                                                    const Emit& emit) mutable {
    setSearchOptions(engine, lines, level, seed);
    own.cancel = &cancel;
    const auto send = [&](const Report& report) { emit(searchAnswer(state, report)); };
    send(study::findBestMove(engine, state, own, send));
  };
}

Task reviewTask(const Request& request, const Limits& limits) {
  return [record = records::recordOf(request.state()), own = limits](
             Engine& engine, const std::atomic<bool>& cancel, const Emit& emit) mutable {
    setSearchOptions(engine, 1, Options::kFullStrength, 0);
    own.cancel = &cancel;
    study::reviewGame(engine, record, own,
                      [&](const study::MoveReview& move) { emit(moveReviewAnswer(move)); });
  };
}

}  // namespace kinrow::json
