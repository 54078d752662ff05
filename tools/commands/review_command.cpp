#include <filesystem>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/json/answers.h"
#include "tools/cli/record_files.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/display/review_text.h"
#include "tools/web/report_page.h"

namespace kinrow {
namespace {

constexpr size_t kMaxReportGames = 200;

/// Not even --force lets a report replace what it is of.
void requireNoInput(const std::string& report, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (std::error_code ignored;
        !std::filesystem::equivalent(toPath(report), toPath(input), ignored))
      continue;
    throw Error(fmt::format("--html would overwrite the record {}", input));
  }
}

study::GameReview reviewWithProgress(Engine& engine, const records::GameRecord& record,
                                     const Limits& limits) {
  ProgressLine progress;
  const size_t total = record.moves.size();
  return study::reviewGame(engine, record, limits, [&](const study::MoveReview& move) {
    progress.showCount("moves", total - move.ply, total);
  });
}

int runReview(const Arguments& arguments) {
  const bool asJson = wantsJson(arguments);
  const Limits limits = limitsFrom(arguments, std::nullopt);
  const std::vector<std::string> paths = recordPathsFrom(arguments);
  std::optional<StoredFile> report;
  if (const std::optional<std::string> path = arguments.text("html")) {
    requireNoInput(*path, paths);
    report.emplace(*path, web::kReportKind, Reuse{Reuse::kReplace, arguments.has("force")});
  }

  Engine engine(engineOptionsFrom(arguments));
  const Painter painter = Painter::forStdout();
  std::vector<study::GameReview> reported;
  size_t count = 0;
  const int status = visitRecordFiles(paths, arguments, [&](const auto& record) {
    const study::GameReview review = reviewWithProgress(engine, record, limits);
    printLine(asJson ? jsonLine(json::reviewAnswer(review))
                     : (count > 0 ? "\n" : "") + reviewText(review, painter));
    if (++count <= kMaxReportGames && report) reported.push_back(review);
  });
  if (!report || reported.empty()) return status;

  report->replace(web::reportPage(reported));
  if (count <= kMaxReportGames) return status;
  throw Error(fmt::format("the report holds only the first {} games", kMaxReportGames));
}

}  // namespace

Command reviewCommand() {
  return {
      "review",
      "[FILE...]",
      "mark the mistakes of a game",
      "For each move: the best move, what the played one cost, and a label from best to blunder.\n"
      "Then the forced wins that were missed, and a summary for each side. It reads every file\n"
      "that convert does. Tic-tac-toe and Connect Four are solved exactly unless a limit is\n"
      "given; other games get 500 ms a search.",
      {"kinrow review game.psq", "kinrow review game.sgf --movetime 2000 --html report.html",
       "echo 44455567 | kinrow review --format json"},
      withRecordOptions(
          {{"html", "FILE", "also write a report with a board and a graph"}, kForceOption}),
      runReview,
  };
}

}  // namespace kinrow
