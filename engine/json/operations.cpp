#include "engine/json/operations.h"

#include <limits>
#include <utility>

#include "engine/base/error.h"
#include "engine/json/answers.h"
#include "engine/records/record_writer.h"
#include "engine/records/replay.h"
#include "engine/study/searches.h"

namespace kinrow::json {

Json describeBoard(const Request& request, const Game& usualGame) {
  return boardAnswer(records::recordOf(request.state(usualGame)));
}

Json listRecords(const Request& request, std::string_view bytes, size_t limit) {
  std::vector<records::GameRecord> games;
  std::vector<records::BadRecord> badRecords;
  std::vector<records::BadRecord> warnings;
  size_t total = 0;
  const auto maxNodes = request.integer("max-nodes", 1, std::numeric_limits<int>::max());
  const auto onGame = [&](const records::GameRecord& record) {
    if (maxNodes && record.tree && std::cmp_greater(record.tree->size(), *maxNodes)) {
      throw Error("a tree has " + std::to_string(record.tree->size()) +
                  " nodes, and the limit is " + std::to_string(*maxNodes));
    }
    if (++total <= limit) games.push_back(record);
  };
  const auto addTo = [limit](std::vector<records::BadRecord>& faults) {
    return [&faults, limit](const records::BadRecord& fault) {
      if (faults.size() < limit) faults.push_back(fault);
    };
  };
  records::readRecords(bytes, request.readSettings(), {onGame, addTo(badRecords), addTo(warnings)});
  return recordListAnswer(games, request.has("trees"), badRecords, warnings, total);
}

std::string exportRecord(const Request& request) {
  return records::writeRecord(request.record(), request.text("format"));
}

Task searchTask(const Request& request, const Limits& limits) {
  return [options = request.searchOptions(), state = request.state(), own = limits](
             study::Searcher searcher, const std::atomic<bool>& cancel, const Emit& emit) mutable {
    options.applyTo(searcher.engine());
    own.cancel = &cancel;
    const auto send = [&](const Report& report) { emit(searchAnswer(state, report)); };
    send(study::findBestMove(searcher, state, own, send));
  };
}

Task reviewTask(const Request& request, const Limits& limits) {
  return [record = records::recordOf(request.state()), own = limits](
             study::Searcher searcher, const std::atomic<bool>& cancel, const Emit& emit) mutable {
    SearchOptions().applyTo(searcher.engine());
    own.cancel = &cancel;
    study::reviewGame(searcher, record, own,
                      [&](const study::MoveReview& move) { emit(moveReviewAnswer(move)); });
  };
}

}  // namespace kinrow::json
