#pragma once

#include <map>
#include <string>
#include <string_view>

#include "tools/web/search_job.h"

// What the page asks of the server. No request leaves anything behind for another, so tabs cannot
// disturb each other. Each function throws Error for a bad request.
namespace kinrow::web {

constexpr size_t kMaxListedGames = 500;
constexpr Milliseconds kLongestSearch = std::chrono::minutes(10);

/// The fields of a query or a form, by name. `game` is a spec and `position` is any POSITION.
using Fields = std::map<std::string, std::string>;

/// The game and the position, ready to draw. With neither, the empty board of `usualGame`.
std::string describeBoard(const Fields& fields, const Game& usualGame);

/// The games of a record file. Reads `game`, `zero-based` and `variations`.
std::string listRecords(const Fields& fields, std::string_view bytes);

/// The game written in `format`. Reads `x`, `o`, `result` and `comment`.
std::string exportRecord(const Fields& fields);

/// Reports the best `lines` as they improve. Reads `movetime`, `level` and `seed`.
Task searchTask(const Fields& fields, const Limits& caps);

/// Reports each move's review, from the last back. Reads `movetime`.
Task reviewTask(const Fields& fields, const Limits& caps);

}  // namespace kinrow::web
