#include "engine/json/database_operations.h"

#include <limits>

#include "engine/base/error.h"
#include "engine/database/exporter.h"
#include "engine/json/answers.h"
#include "engine/json/database_answers.h"
#include "engine/records/record_writer.h"
#include "engine/records/text_encoding.h"

namespace kinrow::json {
namespace {

using database::Database;

constexpr int kUsualDeepeningLines = 3;

std::string databasePathOf(const Request& request) {
  if (!request.has("db")) throw Error("the request needs db, the name of a database file");
  return std::string(request.text("db"));
}

GameState storedStateOf(Database& database, const Request& request) {
  return database::parseStoredPosition(database, request.text("position"), request.readSettings());
}

}  // namespace

std::unique_ptr<Database> databaseOf(const Request& request) {
  if (!request.has("db")) return nullptr;
  return std::make_unique<Database>(databasePathOf(request), Database::Mode::kCreate);
}

Json explorePosition(Database& database, const Request& request) {
  const GameState state = storedStateOf(database, request);
  return explorationAnswer(state, database::explore(database, state));
}

Json queryDatabaseShow(const Request& request, std::string_view) {
  Database database(databasePathOf(request), Database::Mode::kExisting);
  return explorePosition(database, request);
}

Json queryDatabaseImport(const Request& request, std::string_view bytes) {
  const records::ReadSettings settings = request.readSettings();
  Database database(databasePathOf(request), Database::Mode::kCreate);
  database::Importer importer(database);
  std::array<std::vector<records::BadRecord>, 2> faults;
  const auto addTo = [](std::vector<records::BadRecord>& list) {
    return [&list](const records::BadRecord& fault) {
      if (list.size() < kMaxListedGames) list.push_back(fault);
    };
  };
  records::readRecords(
      bytes, settings,
      {std::bind_front(&database::Importer::add, &importer), addTo(faults[0]), addTo(faults[1]),
       std::bind_front(&database::Importer::addNote, &importer)});
  Json form = importAnswer(importer.finish());
  form["errors"] = faultsAnswer(faults[0]);
  form["warnings"] = faultsAnswer(faults[1]);
  return form;
}

Json queryDatabaseExport(const Request& request, std::string_view) {
  const std::string_view format = request.has("to") ? request.text("to") : "sgf";
  Database database(databasePathOf(request), Database::Mode::kExisting);
  records::RecordFileWriter writer(format);
  std::string bytes;
  database::exportRecords(database, request.game(), format,
                          [&](const records::GameRecord& record) { bytes += writer.add(record); });
  Json form;
  addFileBytes(form, bytes + writer.finish(), format);
  return form;
}

Json queryDatabaseComment(const Request& request, std::string_view) {
  Database database(databasePathOf(request), Database::Mode::kCreate);
  const GameState state = storedStateOf(database, request);
  database.transact([&] {
    database::storePath(database, state);
    database.update(state.game(), CanonicalForm(state.position()).key(),
                    [&](database::Entry& entry) {
                      entry.note.comment = records::readableText(request.text("comment"));
                    });
  });
  return explorePosition(database, request);
}

Json deepenPosition(Engine& engine, const Request& request, const Watch& watch) {
  constexpr int64_t kEndless = std::numeric_limits<int64_t>::max();
  const int64_t count = request.integer("count", 1, kEndless).value_or(kEndless);
  SearchOptions{.lines = request.lines().value_or(kUsualDeepeningLines)}.applyTo(engine);
  const Limits limits = watch.over(request.limits());
  Database database(databasePathOf(request), Database::Mode::kCreate);
  const GameState state = storedStateOf(database, request);
  study::deepen(engine, database, state, limits, count, [&](const study::DeepeningStep& step) {
    if (watch.onProgress) watch.onProgress(deepeningAnswer(step));
  });
  return explorationAnswer(state, database::explore(database, state));
}

}  // namespace kinrow::json
