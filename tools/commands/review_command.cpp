#include <filesystem>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/json/answers.h"
#include "engine/platform/file.h"
#include "tools/cli/record_files.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/display/review_text.h"
#include "tools/web/report_page.h"

namespace kinrow {
namespace {

constexpr size_t kMaxReportGames = 200;

/// A review can take minutes, so a report that cannot be written is refused before it begins.
void requireReportPlace(const std::string& report, const std::vector<std::string>& inputs) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  for (const std::string& input : inputs) {
    if (!fs::equivalent(report, input, ignored)) continue;
    throw Error(fmt::format("--html would overwrite the record {}", input));
  }
  if (report.empty() || fs::is_directory(report, ignored)) throw Error("--html needs a file name");
  const fs::path folder = fs::absolute(report).parent_path();
  if (!fs::is_directory(folder, ignored)) {
    throw Error(fmt::format("cannot write {}: there is no folder {}", report, folder.string()));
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
  const std::optional<std::string> reportPath = arguments.text("html");
  if (reportPath) requireReportPlace(*reportPath, paths);

  Engine engine(engineOptionsFrom(arguments));
  const Painter painter = Painter::forStdout();
  std::vector<study::GameReview> reported;
  size_t count = 0;
  const int status = visitRecordFiles(paths, arguments, [&](const auto& record) {
    const study::GameReview review = reviewWithProgress(engine, record, limits);
    printLine(asJson ? jsonLine(json::reviewAnswer(review))
                     : (count > 0 ? "\n" : "") + reviewText(review, painter));
    if (++count <= kMaxReportGames && reportPath) reported.push_back(review);
  });
  if (!reportPath || reported.empty()) return status;

  const std::string page = web::reportPage(reported);
  File(*reportPath, File::Mode::kOverwrite).write(page);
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
      withRecordOptions({{"html", "FILE", "also write a report with a board and a graph"}}),
      runReview,
  };
}

}  // namespace kinrow
