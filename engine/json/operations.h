#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>

#include "engine/engine.h"
#include "engine/io/json.h"
#include "engine/json/request.h"
#include "engine/study/searcher.h"

// A request in, its answer out. No request leaves anything behind for another, so the users of one
// engine cannot disturb each other. Each function throws Error for a bad request.
namespace kinrow::json {

constexpr size_t kMaxListedGames = 500;

/// The game and the position, ready to draw. With neither, the empty board of `usualGame`.
Json describeBoard(const Request& request, const Game& usualGame);

/// The first games of a record file; with `trees`, each with its tree.
Json listRecords(const Request& request, std::string_view bytes, size_t limit = kMaxListedGames);

/// The game written in `format`. Reads `x`, `o`, `result` and `comment`.
std::string exportRecord(const Request& request);

using Emit = std::function<void(const Json&)>;

/// A checked request for an engine. It emits answers as it goes, and ends soon after `cancel` is
/// set.
using Task = std::function<void(study::Searcher, const std::atomic<bool>& cancel, const Emit&)>;

/// Reports the best `lines` as they improve. Reads `level` and `seed`.
Task searchTask(const Request& request, const Limits& limits);

/// Reports each move's review, from the last back.
Task reviewTask(const Request& request, const Limits& limits);

}  // namespace kinrow::json
