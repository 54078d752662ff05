#pragma once

#include <span>
#include <string_view>

#include "engine/io/json.h"
#include "engine/records/record_reader.h"
#include "engine/study/benchmark.h"
#include "engine/study/review.h"

// The JSON that every front end answers with. tools/web/page/model.js declares the same shapes.
namespace kinrow::json {

Json cellsAnswer(std::span<const Cell> cells);

/// A move, its value and its line.
Json lineAnswer(const Line& line);

/// Each as "line N: CAUSE".
Json faultsAnswer(std::span<const records::BadRecord> faults);

Json errorAnswer(std::string_view cause);

/// Who has won, or who is to move.
Json statusAnswer(const GameState& state);

/// The status, the moves that led there, and those that may follow.
Json stateAnswer(const GameState& state);

/// The result of any search, or its progress: the best move with the position's verdict, the
/// effort, the position, and each valued move.
Json searchAnswer(const GameState& state, const Report& report);

/// The players, the moves and the result, and all that is needed to draw the game at any move.
Json boardAnswer(const records::GameRecord& record);

/// Each game's players, result and position text, and each bad record's line and cause.
Json recordListAnswer(std::span<const records::GameRecord> games, bool withTrees,
                      std::span<const records::BadRecord> badRecords,
                      std::span<const records::BadRecord> warnings, size_t total);

/// A binary format's bytes become `hex`, and any other's `text`.
void addFileBytes(Json& form, std::string_view bytes, std::string_view format);

Json convertedAnswer(const records::GameRecord& record, std::string_view format);
Json moveReviewAnswer(const study::MoveReview& move);
Json reviewAnswer(const study::GameReview& review);
Json benchmarkAnswer(const study::BenchmarkResult& result);

}  // namespace kinrow::json
