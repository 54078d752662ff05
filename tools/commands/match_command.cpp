#include <fmt/core.h>

#include <filesystem>

#include "engine/base/path.h"
#include "engine/base/text.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/match/game_files.h"
#include "tools/match/match_options.h"
#include "tools/match/reporter.h"
#include "tools/match/runner.h"
#include "tools/platform/signals.h"

namespace kinrow::match {
namespace {

constexpr int kMaxConcurrency = 1024;

GameFilePaths gameFilePathsFrom(const Arguments& arguments) {
  return {arguments.text("out"), arguments.text("sgf"), arguments.text("pgn")};
}

/// Not even --force lets a file be emptied while it is read.
void requireNoReportIsOutput(const Arguments& arguments) {
  for (const std::vector<std::string>& paths : arguments.occurrences("report")) {
    for (const std::string& path : paths) {
      for (const char* option : {"out", "sgf", "pgn"}) {
        std::error_code ignored;
        if (!std::filesystem::equivalent(toPath(path), toPath(arguments.text(option).value_or("")),
                                         ignored))
          continue;
        throw Error(fmt::format("--{} would overwrite {}, which already exists and is to be read",
                                option, quotePath(path)));
      }
    }
  }
}

int reportMatch(const Arguments& arguments) {
  for (const char* option : {"engine", "resume", "shard"}) {
    if (arguments.has(option)) throw Error(fmt::format("--report does not go with --{}", option));
  }
  Standings standings;
  MatchReporter reporter(arguments, standings);
  requireNoReportIsOutput(arguments);
  GameFiles files(gameFilePathsFrom(arguments), {Reuse::kRefuse, arguments.has("force")});
  files.recover(standings);
  uint64_t repeats = 0;
  const auto count = [&](const records::MatchGame& game) {
    if (standings.add(game)) {
      files.append(game);
    } else {
      ++repeats;
    }
  };
  for (const std::vector<std::string>& paths : arguments.occurrences("report")) {
    for (const std::string& path : paths) {
      if (records::readMatchFile(path, count)) continue;
      printError(quotePath(path) + " ends in a half-written line, which is left out");
    }
  }
  if (repeats > 0) printError(fmt::format("{} games occur again, and count only once", repeats));
  if (standings.games() == 0) throw Error("the files hold no game");
  reporter.requireTestFits();
  reporter.printSummary();
  return kExitDone;
}

/// Engines that always answer alike repeat a game along with its opening.
bool repeatsOpening(const Plan& plan, const records::MatchGame& game) {
  const uint64_t firstRepeat = 2 * plan.pairings.size() * plan.openings.size() + 1;
  return game.number >= firstRepeat && (!plan.openingRule || !plan.openings.front().moves.empty());
}

int playMatch(const Arguments& arguments) {
  const Plan plan = planFrom(arguments);
  const auto concurrency = arguments.integer("concurrency", 1, kMaxConcurrency).value_or(1);
  if (arguments.has("resume") && !arguments.has("out"))
    throw Error("--resume needs the --out file of the match");
  Standings standings(plan.matchId(), plan.names());
  MatchReporter reporter(arguments, standings);
  reporter.requireTestFits();
  if (arguments.has("sprt") && plan.shard.count > 1) {
    throw Error("a shard sees too few games to end a test; give --sprt to --report instead");
  }

  const Reaper reaper;
  Log log;
  log.open(arguments.text("log-file").value_or(""));
  GameFiles files(gameFilePathsFrom(arguments), reuseFrom(arguments));
  files.recover(standings);

  const std::atomic<bool>& interrupted = catchInterrupts();
  Runner runner(plan, standings, reaper, arguments.has("log-file") ? &log : nullptr, interrupted);
  bool repeated = false;
  if (!reporter.isDecided()) {
    for (const std::string& warning : runner.checkEngines()) printError(warning);
    reporter.expect(runner.gamesLeft());
    runner.run(static_cast<int>(concurrency), [&](const records::MatchGame& game) {
      files.append(game);
      reporter.gameEnded(game);
      repeated = repeated || repeatsOpening(plan, game);
      return !reporter.isDecided();
    });
  }
  reporter.printSummary();
  if (repeated) {
    printError(
        "openings were used again; if that repeated games, the Elo is less sure than stated");
  }
  if (!interrupted) return kExitDone;
  printError(arguments.has("out") ? "interrupted; add --resume to go on" : "interrupted");
  return kExitInterrupted;
}

}  // namespace

Command matchCommand() {
  return {
      "match",
      "",
      "play engines against each other",
      "Plays UGI, UCI and Gomocup engines against each other, each opening from both sides, and\n"
      "referees the games. An engine that crashes, hangs, floods, oversteps its time or plays an\n"
      "illegal move forfeits that game, and is restarted.\n\n"
      "Settings for --engine and --each:\n"
      "  cmd=PATH  arg=WORD  args=WORDS  dir=FOLDER  name=NAME  proto=ugi|uci|gomocup\n"
      "  option.NAME=VALUE  threads=N  hash=MB  book=off  restart=on\n"
      "  movetime=MS  nodes=N  depth=N  tc=SECONDS+INCREMENT  (these replace the shared limits)\n"
      "  margin=MS  timeout=MS  startup=MS  ping=on",
      {"kinrow match --game connect4 --engine cmd=kinrow --engine cmd=kinrow nodes=100 --nodes "
       "5000",
       "kinrow match --game renju --engine cmd=./new --engine cmd=./old --tc 10+0.1 --sprt 0 5 "
       "--openings renju.txt --out test.jsonl",
       "kinrow match --report shard1.jsonl shard2.jsonl --sgf games.sgf"},
      matchOptions(),
      [](const Arguments& arguments) {
        return arguments.has("report") ? reportMatch(arguments) : playMatch(arguments);
      },
  };
}

}  // namespace kinrow::match
