#include "engine/json/dispatch.h"

#include <algorithm>
#include <array>
#include <limits>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/json/answers.h"
#include "engine/json/database_operations.h"
#include "engine/json/opening_operations.h"
#include "engine/json/tree_form.h"
#include "engine/records/sgf_writer.h"
#include "engine/study/annotation.h"
#include "engine/study/searches.h"

namespace kinrow::json {
namespace {

template <class Function>
struct Operation {
  std::string_view name;
  std::string_view keys;
  Function* answer;
};

template <class Table>
auto* chooseOperation(const Table& table, std::string_view name, const Request& request) {
  std::string names;
  for (const auto& operation : table) {
    if (operation.name == name) {
      request.requireOnly(operation.keys, name);
      return operation.answer;
    }
    names.append(names.empty() ? "" : ", ").append(operation.name);
  }
  throw Error(fmt::format("unknown operation {}; there are {}", quote(name), names));
}

Json queryStatus(const Request& request, std::string_view) {
  return statusAnswer(request.state());
}

Json queryState(const Request& request, std::string_view) {
  return stateAnswer(request.state());
}

Json queryBoard(const Request& request, std::string_view) {
  return describeBoard(request, {});
}

Json queryConvert(const Request& request, std::string_view) {
  return convertedAnswer(request.record(), request.has("to") ? request.text("to") : "moves");
}

Json queryWriteTree(const Request& request, std::string_view bytes) {
  return convertedAnswer(parseTree(bytes), request.has("to") ? request.text("to") : "sgf");
}

Json queryRecords(const Request& request, std::string_view bytes) {
  constexpr int kAll = std::numeric_limits<int>::max();
  return listRecords(request, bytes, request.integer("limit", 0, kAll).value_or(kAll));
}

ReportHandler progressOf(const GameState& state, const Watch& watch) {
  if (!watch.onProgress) return {};
  return [&](const Report& report) { watch.onProgress(searchAnswer(state, report)); };
}

Json answerBest(Engine& engine, const Request& request, const Watch& watch) {
  const GameState state = request.state();
  const Limits limits = watch.over(request.limits());
  request.searchOptions().applyTo(engine);
  const auto database = databaseOf(request);
  return searchAnswer(state, study::findBestMove({engine, database.get()}, state, limits,
                                                 progressOf(state, watch)));
}

Json answerSolve(Engine& engine, const Request& request, const Watch& watch) {
  const GameState state = request.state();
  const Limits limits = watch.over(request.solveLimits());
  SearchOptions().applyTo(engine);
  const auto database = databaseOf(request);
  return searchAnswer(
      state,
      study::Searcher(engine, database.get()).search(state, limits, progressOf(state, watch)));
}

Json answerAnalyse(Engine& engine, const Request& request, const Watch& watch) {
  const GameState state = request.state();
  const Limits limits = watch.over(request.limits());
  SearchOptions{.lines = engine.options().multiPv}.applyTo(engine);
  const auto database = databaseOf(request);
  return searchAnswer(state, study::valueMoves({engine, database.get()}, state, limits,
                                               request.lines(), progressOf(state, watch)));
}

Json answerReview(Engine& engine, const Request& request, const Watch& watch) {
  const auto onMove = [&](const study::MoveReview& move) {
    if (watch.onProgress) watch.onProgress(moveReviewAnswer(move));
  };
  SearchOptions().applyTo(engine);
  const auto database = databaseOf(request);
  const study::GameReview review = study::reviewGame({engine, database.get()}, request.record(),
                                                     watch.over(request.limits()), onMove);
  Json form = reviewAnswer(review);
  if (request.has("sgf")) form["sgf"] = records::toSgf(study::annotated(review));
  return form;
}

Json answerBench(Engine& engine, const Request&, const Watch& watch) {
  Json families = Json::array();
  const auto onResult = [&](const study::BenchmarkResult& result) {
    families.push_back(benchmarkAnswer(result));
    if (watch.onProgress) watch.onProgress(families.back());
  };
  SearchOptions().applyTo(engine);
  const uint64_t signature = study::runBenchmark(engine.options(), onResult, watch.over({}));
  Json form = families.back();
  form.erase("family");
  form["signature"] = watch.cancel != nullptr && *watch.cancel ? Json() : Json(signature);
  families.erase(families.size() - 1);
  form["families"] = std::move(families);
  return form;
}

Json answerClear(Engine& engine, const Request&, const Watch&) {
  engine.clear();
  return Json::object();
}

using Query = Operation<Json(const Request&, std::string_view)>;
constexpr std::array kQueries{
    Query{"status", "game position", queryStatus},
    Query{"state", "game position", queryState},
    Query{"board", "game position", queryBoard},
    Query{"convert", "game position to x o result comment", queryConvert},
    Query{"records", "game encoding pairs zero-based variations file-name limit trees max-nodes",
          queryRecords},
    Query{"write-tree", "to", queryWriteTree},
    Query{"opening", "game opening-rule steps", queryOpening},
    Query{"db-show", "db game position", queryDatabaseShow},
    Query{"db-import", "db game encoding pairs zero-based variations file-name",
          queryDatabaseImport},
    Query{"db-export", "db game to", queryDatabaseExport},
    Query{"db-comment", "db game position comment", queryDatabaseComment},
};

using Run = Operation<Json(Engine&, const Request&, const Watch&)>;
constexpr std::array kRuns{
    Run{"best", "game position movetime nodes depth lines level seed db", answerBest},
    Run{"solve", "game position movetime nodes depth weak only no-shortcuts db", answerSolve},
    Run{"analyse", "game position movetime nodes depth lines defences db", answerAnalyse},
    Run{"review", "game position movetime nodes depth x o result comment sgf db", answerReview},
    Run{"opening-step", "game opening-rule steps movetime nodes depth seed", playOpeningStep},
    Run{"db-deepen", "db game position movetime nodes depth lines count", deepenPosition},
    Run{"bench", "", answerBench},
    Run{"clear", "", answerClear},
};

}  // namespace

Options engineOptions(const Request& request) {
  request.requireOnly("threads hash no-book book-file weights instructions", "an engine");
  return request.options();
}

Json query(std::string_view operation, const Request& request, std::string_view bytes) {
  return chooseOperation(kQueries, operation, request)(request, bytes);
}

Json run(Engine& engine, std::string_view operation, const Request& request, const Watch& watch) {
  return chooseOperation(kRuns, operation, request)(engine, request, watch);
}

}  // namespace kinrow::json
