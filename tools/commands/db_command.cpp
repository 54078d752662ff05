#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/database/exporter.h"
#include "engine/game/notation.h"
#include "engine/json/database_answers.h"
#include "engine/json/database_operations.h"
#include "tools/cli/record_files.h"
#include "tools/cli/record_output.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/display/explorer_text.h"
#include "tools/platform/console.h"
#include "tools/platform/signals.h"
#include "tools/positions/position_operand.h"

namespace kinrow {
namespace {

using database::Database;

/// One `kinrow db ACTION`.
struct DatabaseJob {
  const Arguments& arguments;
  std::string path;

  /// The operands after the action.
  std::vector<std::string> words;

  /// A file's name gives way to its position, as a request opens no file.
  std::string position() const {
    if (words.size() != 1 || !namesFile(words[0])) return positionTextOf(words);
    const GameState state = positionFrom(words, arguments).state;
    return fmt::format("{} {} moves {}", state.game().spec(), toFen(state.start()),
                       toString(state.moves()));
  }

  json::Request request() const {
    json::Request::Fields fields = arguments.fields();
    fields["position"] = position();
    return json::Request(std::move(fields), "--");
  }
};

int importIntoDatabase(const DatabaseJob& job) {
  if (job.words.empty() && isTerminal(StandardStream::kInput))
    throw Error("name the files to import, or - for stdin; see --help");
  const bool asJson = wantsJson(job.arguments);
  requireNoInput("db", job.path, job.words);
  std::vector<std::string> recordPaths =
      job.words.empty() ? std::vector<std::string>{"-"} : job.words;
  std::vector<std::string> databasePaths;
  std::ranges::copy_if(recordPaths, std::back_inserter(databasePaths), database::isDatabaseFile);
  std::erase_if(recordPaths, [&](const std::string& path) {
    return std::ranges::count(databasePaths, path) > 0;
  });

  Database database(job.path, Database::Mode::kCreate);
  database::Importer importer(database);
  for (const std::string& path : databasePaths) {
    Database other(path, Database::Mode::kExisting);
    importer.addAll(other);
  }
  ProgressLine progress;
  const auto add = [&](const records::GameRecord& record) {
    importer.add(record);
    if (progress.isDue()) progress.show(fmt::format("read {} games", record.number));
  };
  const int status = visitRecordFiles(recordPaths, job.arguments, add,
                                      std::bind_front(&database::Importer::addNote, &importer));
  const database::ImportCounts counts = importer.finish();
  progress.erase();
  if (counts.illegal > 0)
    printError(
        fmt::format("warning: {} variations were read only up to an illegal move", counts.illegal));
  printLine(asJson ? jsonLine(json::importAnswer(counts))
                   : fmt::format("new games: {}, already there: {}, new or changed positions: {}",
                                 counts.games, counts.repeats, counts.positions));
  return status;
}

int showDatabase(const DatabaseJob& job) {
  const bool asJson = wantsJson(job.arguments);
  Database database(job.path, Database::Mode::kExisting);
  const json::Request request = job.request();
  const GameState state =
      database::parseStoredPosition(database, request.text("position"), request.readSettings());
  const database::Exploration found = database::explore(database, state);
  printLine(asJson
                ? jsonLine(json::explorationAnswer(state, found))
                : explorerText(state, found, Painter::forStdout(job.arguments.has("zero-based"))));
  return kExitDone;
}

int exportDatabase(const DatabaseJob& job) {
  if (!job.words.empty()) throw Error("unexpected " + quote(job.words[0]) + "; --out names a file");
  const std::string format =
      job.arguments.has("to") ? job.arguments.choice("to", records::kWrittenFormats) : "sgf";
  Database database(job.path, Database::Mode::kExisting);
  RecordOutput output(job.arguments, format, {job.path});
  database::exportRecords(database, gameFrom(job.arguments), format,
                          std::bind_front(&RecordOutput::add, &output));
  return output.finish();
}

int commentInDatabase(const DatabaseJob& job) {
  if (!job.arguments.has("comment")) throw Error("db comment needs --comment TEXT");
  json::queryDatabaseComment(job.request(), {});
  return showDatabase(job);
}

int deepenDatabase(const DatabaseJob& job) {
  const bool asJson = wantsJson(job.arguments);
  const auto print = [&](const Json& step) {
    if (asJson) return printLine(jsonLine(step));
    std::string path;
    for (const Json& move : step["path"]) path += " " + move.get<std::string>();
    printLine(fmt::format("{:>5}  best {}, {}  searched:{}", step["number"].get<int64_t>(),
                          step["best"]["move"].get<std::string>(),
                          step["best"]["text"].get<std::string>(),
                          path.empty() ? " the position itself" : path));
  };
  Engine engine(engineOptionsFrom(job.arguments));
  json::deepenPosition(engine, job.request(), {&catchInterrupts(), {}, print});
  if (!asJson) printLine("");
  return showDatabase(job);
}

int runDatabase(const Arguments& arguments) {
  using Action = std::pair<std::string_view, int (*)(const DatabaseJob&)>;
  constexpr auto kActions = std::to_array<Action>({{"import", importIntoDatabase},
                                                   {"show", showDatabase},
                                                   {"export", exportDatabase},
                                                   {"comment", commentInDatabase},
                                                   {"deepen", deepenDatabase}});
  const std::vector<std::string>& words = arguments.operands();
  const auto action = std::ranges::find(kActions, words.empty() ? "" : words[0], &Action::first);
  if (action == kActions.end())
    throw Error("db is followed by import, show, export, comment or deepen");
  const std::optional<std::string> path = arguments.text("db");
  if (!path) throw Error("name the database with --db FILE");
  return action->second({arguments, *path, {words.begin() + 1, words.end()}});
}

}  // namespace

Command dbCommand() {
  return {
      "db",
      "ACTION [FILE... | POSITION]",
      "keep games and analysis in a database, and explore them",
      "One SQLite file, in which transpositions, reflections and rotations meet. The actions:\n"
      "  import FILE...     add games and analysis, each game once; or another database\n"
      "  show [POSITION]    each known move, with its games, results and value\n"
      "  export             write it out again\n"
      "  comment [POSITION] set the position's comment\n"
      "  deepen [POSITION]  search the most useful leaf again and again, until Ctrl-C or a proof\n"
      "best, solve, analyse, review and serve take --db too: they use it, and add to it.",
      {"kinrow db import --db study.kdb games.sgf openings.lib rapfi.db",
       "kinrow db show --db study.kdb --game renju h8 i9",
       "kinrow db deepen --db study.kdb --game renju --movetime 5000 --count 700 h8 i9 j10",
       "kinrow db export --db study.kdb --to lib --game renju --out renju.lib"},
      withRecordOptions({{"db", "FILE", "the database"},
                         {"to", "FORM", "export as sgf (the default), or any form of convert"},
                         kOutOption,
                         kForceOption,
                         {"comment", "TEXT", "the comment to set"},
                         {"count", "N", "deepen by at most N searches"},
                         {"lines", "N", "the moves that each of those values (default 3)"}}),
      runDatabase,
  };
}

}  // namespace kinrow
