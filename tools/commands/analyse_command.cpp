#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include "engine/json/answers.h"
#include "engine/study/searches.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/display/analysis_text.h"
#include "tools/display/report_text.h"
#include "tools/platform/signals.h"
#include "tools/positions/position_operand.h"
#include "tools/positions/position_stream.h"

namespace kinrow {
namespace {

std::string valuedSoFar(const Report& report) {
  const auto proved =
      std::ranges::count_if(report.lines, [](const Line& line) { return line.verdict.isKnown(); });
  return fmt::format("{}, {} of {} moves proved", describeEffort(report), proved,
                     report.lines.size());
}

int runAnalyse(const Arguments& arguments) {
  const json::Request request = requestFrom(arguments);
  const std::optional<int> lines = request.lines();
  Limits limits = request.limits();
  limits.cancel = &catchInterrupts();
  const bool asJson = wantsJson(arguments);
  const Painter painter = Painter::forStdout(request.has("zero-based"));
  const auto describe = request.has("defences") ? defencesText : analysisText;
  const auto makeAnswerer = [&](const WorkerSettings& worker) -> Answerer {
    const auto searcher = std::make_shared<EngineWithProgress>(worker, valuedSoFar);
    return [&, searcher, isStream = worker.isStream](const GameState& state, std::string_view) {
      const Report report = searcher->run([&](Engine&, const ReportHandler& onProgress) {
        return study::valueMoves(searcher->withDatabase(), state, limits, lines, onProgress);
      });
      if (asJson) return jsonLine(json::searchAnswer(state, report));
      return describe(state, report, painter) + (isStream ? "\n" : "");
    };
  };
  return answerPositions(arguments, asJson ? "json" : "text", makeAnswerer);
}

}  // namespace

Command analyseCommand() {
  return {
      "analyse",
      "[POSITION]",
      "a value for every move",
      "Shows each move's value and line, proved or estimated, on the board and in a table. On the\n"
      "board, W7 wins in 7 plies, L4 loses in 4, = draws, and 63% is an estimate. Tic-tac-toe and\n"
      "Connect Four are solved exactly unless a limit is given; other games get two seconds.\n"
      "Ctrl-C answers at once. Without a POSITION, it answers each line of stdin.",
      {"kinrow analyse b2 a1", "kinrow analyse --game connect4 44455",
       "kinrow analyse --game renju --lines 3 h8 i9 j8",
       "kinrow analyse --game freestyle --defences h8 i9 i8 h7 j8",
       "kinrow analyse --game connect4 --format json --threads 8 < positions.txt"},
      withPositionOptions(
          {{"lines", "N", "value only the best N moves (default: all, or 5 on a large board)"},
           {"defences", "", "show which moves survive the opponent's threat"},
           kDatabaseOption}),
      runAnalyse,
      "analyze",
  };
}

}  // namespace kinrow
