#include <memory>

#include <fmt/core.h>

#include "engine/json/answers.h"
#include "engine/study/searches.h"
#include "protocol/board_picture.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/display/report_text.h"
#include "tools/platform/signals.h"
#include "tools/positions/position_operand.h"
#include "tools/positions/position_stream.h"

namespace kinrow {
namespace {

std::string describeBest(const Report& report) {
  const Line& best = report.lines.front();
  return fmt::format("{}  {}  line: {}", toString(best.move()), describeValue(best),
                     toString(best.pv));
}

std::string bestSoFar(const Report& report) {
  return fmt::format("depth {}, {}: {}", report.depth, describeEffort(report),
                     describeBest(report));
}

int runBest(const Arguments& arguments) {
  const bool asJson = wantsJson(arguments);
  Limits limits = requestFrom(arguments).limits();
  limits.cancel = &catchInterrupts();
  return answerPositions(
      arguments, asJson ? "json" : "text", [&](WorkerSettings worker) -> Answerer {
        worker.options = withLevelFrom(arguments, worker.options);
        return [&, searcher = std::make_shared<EngineWithProgress>(worker, bestSoFar)](
                   const GameState& state, std::string_view) {
          const Report report = searcher->run([&](Engine&, const ReportHandler& onProgress) {
            return study::findBestMove(searcher->withDatabase(), state, limits, onProgress);
          });
          if (asJson) return jsonLine(json::searchAnswer(state, report));
          return state.isOver() ? "(none)  " + describeStatus(state) : describeBest(report);
        };
      });
}

}  // namespace

Command bestCommand() {
  return {"best",
          "[POSITION]",
          "the best move",
          "Prints the best move, its value and the expected line. It thinks for one second unless\n"
          "a limit is given, and answers as soon as the move is proved. Ctrl-C answers at once.\n"
          "Without a POSITION, it answers each line of stdin with one line.",
          {"kinrow best a1 b2 c3", "kinrow best connect4 4453", "kinrow best --level easy h8 i9",
           "kinrow best --game renju --movetime 200 --format json h8 i9 j8"},
          withPositionOptions({kLevelOption, kLevelSeedOption, kDatabaseOption}),
          runBest};
}

}  // namespace kinrow
