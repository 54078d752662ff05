#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tools/analysis/review.h"
#include "tools/records/record_reader.h"

// The JSON of `review`, `convert`, the page and the report. Each is one line, with no line end.
// tools/web/page/model.js declares the same shapes.
namespace kinrow::analysis {

/// The players, the moves and the result, and all that is needed to draw the game at any move.
std::string boardJson(const records::GameRecord& record);

/// Each game's players, result and position text, and each bad record's line and cause.
std::string recordListJson(std::span<const records::GameRecord> games,
                           std::span<const records::BadRecord> badRecords, size_t total);

std::string convertedJson(const records::GameRecord& record, std::string_view text);
std::string searchJson(const Report& report);
std::string moveReviewJson(const MoveReview& move);
std::string reviewJson(const GameReview& review);

}  // namespace kinrow::analysis
