#include <memory>

#include <fmt/core.h>

#include "engine/engine.h"
#include "engine/prove/score.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/positions/commands.h"
#include "tools/positions/position_stream.h"
#include "tools/positions/report_json.h"
#include "tools/positions/report_text.h"

namespace kinrow {
namespace {

/// A weak solve gives only the score's sign.
std::string ponsScoreOf(const Verdict& verdict, const GameState& state, Goal goal) {
  if (verdict.isKnown() && goal == Goal::kOutcome) {
    return std::to_string(static_cast<int>(verdict.atLeast));
  }
  const std::optional<int> score = exactScoreOf(verdict, state.position().emptyCount());
  return score ? std::to_string(*score) : "unknown";
}

std::string describeSolution(const Report& report) {
  std::string text = describeVerdict(report.verdict);
  if (report.verdict.isKnown() && !report.lines.empty()) {
    text += "  line: " + toString(report.lines.front().pv);
  }
  return text + "  (" + describeEffort(report) + ")";
}

Report solveWithProgress(Engine& engine, const GameState& state, const Limits& limits) {
  ProgressLine progress;
  return engine.search(state, limits, [&](const Report& report) {
    progress.show(describeEffort(report) + ", so far: " + describeVerdict(report.verdict));
  });
}

int runSolve(const Arguments& arguments) {
  const std::string format = arguments.choice("format", {"text", "json", "pons"});
  Limits limits = limitsFrom(arguments, std::nullopt);
  limits.goal = arguments.has("weak") ? Goal::kOutcome : Goal::kDistance;
  limits.valueOnly = format == "pons";
  limits.cancel = &catchInterrupts();
  return answerPositions(arguments, format, [&](const Desk& desk) -> Answerer {
    const bool watched = desk.isAlone && ProgressLine::isSeen();
    return [&, watched, engine = std::make_shared<Engine>(desk.options)](const GameState& state,
                                                                         std::string_view text) {
      const Report report =
          watched ? solveWithProgress(*engine, state, limits) : engine->search(state, limits);
      if (format == "text") return describeSolution(report);
      if (format == "json") return toJson(report);
      return std::string(text) + " " + ponsScoreOf(report.verdict, state, limits.goal);
    };
  });
}

}  // namespace

Command solveCommand() {
  return {
      "solve",
      "[POSITION]",
      "the proved value",
      "Proves who wins, for the side to move, and how soon. It runs until it is done, unless a\n"
      "limit is given. At a limit or at Ctrl-C it prints what it has proved so far.\n"
      "Without a POSITION, it answers each line of stdin with one line.",
      {"kinrow solve startpos", "kinrow solve --game mnk:4x3:3 --weak startpos",
       "kinrow solve --format pons 226744515337"},
      {{"format", "FORMAT", "text (the default), json, or pons: MOVES SCORE"},
       {"weak", "", "prove only win, draw or loss, without the distance"}},
      runSolve};
}

}  // namespace kinrow
