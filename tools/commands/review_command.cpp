#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/json/answers.h"
#include "engine/json/database_operations.h"
#include "engine/records/sgf_writer.h"
#include "engine/study/annotation.h"
#include "tools/cli/record_files.h"
#include "tools/cli/record_output.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/display/review_text.h"
#include "tools/web/report_page.h"

namespace kinrow {
namespace {

constexpr size_t kMaxReportGames = 200;

constexpr FileKind kAnnotatedKind{"an annotated SGF file", "AN[Kinrow review", 200};

std::optional<StoredFile> reviewOutputOf(const Arguments& arguments, const char* option,
                                         const FileKind& kind,
                                         const std::vector<std::string>& inputs) {
  const std::optional<std::string> path = arguments.text(option);
  if (!path) return std::nullopt;
  requireNoInput(option, *path, inputs);
  return std::make_optional<StoredFile>(*path, kind,
                                        Reuse{Reuse::kReplace, arguments.has("force")});
}

study::GameReview reviewWithProgress(study::Searcher searcher, const records::GameRecord& record,
                                     const Limits& limits) {
  ProgressLine progress;
  const size_t total = record.moves.size();
  return study::reviewGame(searcher, record, limits, [&](const study::MoveReview& move) {
    progress.showCount("moves", total - move.ply, total);
  });
}

int runReview(const Arguments& arguments) {
  const bool asJson = wantsJson(arguments);
  const Limits limits = limitsFrom(arguments, std::nullopt);
  const std::vector<std::string> paths = recordPathsFrom(arguments);
  const std::optional<StoredFile> report =
      reviewOutputOf(arguments, "html", web::kReportKind, paths);
  std::optional<StoredFile> sgf = reviewOutputOf(arguments, "sgf", kAnnotatedKind, paths);

  Engine engine(engineOptionsFrom(arguments));
  const auto database = json::databaseOf(requestFrom(arguments));
  const Painter painter = Painter::forStdout(arguments.has("zero-based"));
  std::vector<study::GameReview> reported;
  size_t count = 0;
  const int status = visitRecordFiles(paths, arguments, [&](const auto& record) {
    const study::GameReview review = reviewWithProgress({engine, database.get()}, record, limits);
    printLine(asJson ? jsonLine(json::reviewAnswer(review))
                     : (count > 0 ? "\n" : "") + reviewText(review, painter));
    if (sgf) sgf->append(records::toSgf(study::annotated(review)));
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
          {{"html", "FILE", "also write a report with a board and a graph"},
           {"sgf", "FILE", "also write the games with comments, and the better lines"},
           kForceOption,
           kDatabaseOption}),
      runReview,
  };
}

}  // namespace kinrow
