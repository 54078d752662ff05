#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include "engine/engine.h"
#include "engine/game/notation.h"
#include "protocol/board_picture.h"
#include "tools/analysis/move_value.h"
#include "tools/analysis/terminal_board.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/platform/signals.h"
#include "tools/positions/position_stream.h"
#include "tools/positions/report_json.h"
#include "tools/positions/report_text.h"

namespace kinrow::analysis {
namespace {

constexpr Milliseconds kUsualAnalysisTime{2000};

/// Up to this many empty cells, every move gets a value. Beyond it, the best few do.
constexpr int kMostValuedCells = 26;
constexpr int kFewLines = 5;

struct AnalysisSettings {
  Limits limits;
  std::optional<int> lines;
  bool json = false;
  Painter painter = Painter::forStdout();
};

int usualLineCount(const Position& position) {
  const bool isSmall = position.game().hasGravity() || position.emptyCount() <= kMostValuedCells;
  return isSmall ? kMaxCells : kFewLines;
}

std::string analysisJson(const GameState& state, const Report& report) {
  std::string moves;
  for (const Line& line : report.lines) {
    moves.append(moves.empty() ? "{" : ",{").append(jsonMembers(&line, line.verdict)) += '}';
  }
  return fmt::format(R"({{"fen":"{}","result":"{}","verdict":"{}","moves":[{}],)"
                     R"("depth":{},"nodes":{},"time_ms":{}}})",
                     toFen(state.position()), toString(state.result()), report.verdict.name(),
                     moves, report.depth, report.nodes, report.elapsed.count());
}

std::string valueTable(const std::vector<Line>& lines, const Painter& painter) {
  constexpr size_t kLongestShownLine = 12;
  size_t width = 0;
  for (const Line& line : lines) {
    width = std::max(width, describeValue(line.score, line.verdict).size());
  }
  std::string table =
      painter.paint(fmt::format("move  {:<{}}  line", "value", width), Tone::kFaint);
  for (const Line& line : lines) {
    const std::string value = fmt::format("{:<{}}", describeValue(line.score, line.verdict), width);
    const auto shown = std::span(line.pv).first(std::min(line.pv.size(), kLongestShownLine));
    table +=
        fmt::format("\n{:<4}  {}  {}{}", toString(line.move()), painter.paint(value, toneOf(line)),
                    toString(shown), shown.size() < line.pv.size() ? " ..." : "");
  }
  return table;
}

std::string analysisText(const GameState& state, const Report& report, const Painter& painter) {
  const std::string board = drawTerminalBoard(state, report.lines, painter);
  if (state.isOver()) return painter.paint(describeStatus(state), Tone::kStrong) + "\n\n" + board;
  const std::string turn = sideAsDrawn(state.toMove(), state.game(), painter) + " to move";
  return fmt::format("{}  {}\n\n{}\n\n{}", painter.paint(turn, Tone::kStrong),
                     painter.paint(describeEffort(report), Tone::kFaint), board,
                     valueTable(report.lines, painter));
}

std::string valuedSoFar(const Report& report) {
  const auto proved =
      std::ranges::count_if(report.lines, [](const Line& line) { return line.verdict.isKnown(); });
  return fmt::format("{}, {} of {} moves proved", describeEffort(report), proved,
                     report.lines.size());
}

Report valueMoves(EngineWithProgress& searcher, const GameState& state,
                  const AnalysisSettings& settings) {
  Engine& engine = searcher.engine();
  const int lines = settings.lines.value_or(usualLineCount(state.position()));
  if (lines != engine.options().multiPv) {
    Options options = engine.options();
    options.multiPv = lines;
    engine.setOptions(options);
  }
  return searcher.search(state, limitsFor(state.game(), settings.limits, kUsualAnalysisTime));
}

int runAnalyse(const Arguments& arguments) {
  AnalysisSettings settings{limitsFrom(arguments, std::nullopt),
                            arguments.integer("lines", 1, kMaxCells), wantsJson(arguments)};
  settings.limits.cancel = &catchInterrupts();
  const auto makeAnswerer = [&](const WorkerSettings& worker) -> Answerer {
    return [&settings, isStream = worker.isStream,
            engine = std::make_shared<EngineWithProgress>(worker, valuedSoFar)](
               const GameState& state, std::string_view /*text*/) {
      const Report report = valueMoves(*engine, state, settings);
      if (settings.json) return analysisJson(state, report);
      return analysisText(state, report, settings.painter) + (isStream ? "\n" : "");
    };
  };
  return answerPositions(arguments, settings.json ? "json" : "text", makeAnswerer);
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
       "kinrow analyse --game connect4 --format json --threads 8 < positions.txt"},
      {{"lines", "N", "value only the best N moves (default: all, or 5 on a large board)"}},
      runAnalyse,
      "analyze",
  };
}

}  // namespace kinrow::analysis
