#include "tools/display/analysis_text.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/game/canonical_form.h"
#include "protocol/board_picture.h"
#include "tools/display/report_text.h"

namespace kinrow {
namespace {

std::string valueTable(const GameState& state, const std::vector<Line>& lines,
                       const Painter& painter) {
  constexpr size_t kLongestShownLine = 12;
  size_t width = 0;
  for (const Line& line : lines) {
    width = std::max(width, describeValue(line).size());
  }
  std::string table =
      painter.paint(fmt::format("move  {:<{}}  line", "value", width), Tone::kFaint);
  for (const Line& line : lines) {
    const std::string value = fmt::format("{:<{}}", describeValue(line), width);
    const auto shown = std::span(line.pv).first(std::min(line.pv.size(), kLongestShownLine));
    table +=
        fmt::format("\n{:<4}  {}  {}{}", toString(line.move()), painter.paint(value, toneOf(line)),
                    toString(shown), shown.size() < line.pv.size() ? " ..." : "");
    std::vector<Cell> twins = CanonicalForm(state.position()).twinsOf(line.move());
    std::erase_if(twins,
                  [&](Cell twin) { return std::ranges::count(lines, twin, &Line::move) > 0; });
    if (!twins.empty()) table += painter.paint("  (also " + toString(twins) + ")", Tone::kFaint);
  }
  return table;
}

std::string headline(const GameState& state, const Report& report, const Painter& painter) {
  const std::string turn =
      sideAsDrawn(state.toMove(), state.game(), painter) + " to move" + openingSuffix(state);
  return painter.paint(turn, Tone::kStrong) + "  " +
         painter.paint(describeEffort(report), Tone::kFaint);
}

}  // namespace

std::string analysisText(const GameState& state, const Report& report, const Painter& painter) {
  const std::string board = drawTerminalBoard(state, report.lines, painter);
  if (state.isOver()) return painter.paint(describeStatus(state), Tone::kStrong) + "\n\n" + board;
  return fmt::format("{}\n\n{}\n\n{}", headline(state, report, painter), board,
                     valueTable(state, report.lines, painter));
}

std::string defencesText(const GameState& state, const Report& report, const Painter& painter) {
  if (state.isOver()) return analysisText(state, report, painter);
  Report shown = report;
  const size_t lost =
      std::erase_if(shown.lines, [](const Line& line) { return line.verdict.isLoss(); });
  std::string summary = fmt::format("{} of the {} moves are proved to lose, and not shown.", lost,
                                    report.lines.size());
  if (lost == 0) summary = "No move is proved to lose.";
  if (shown.lines.empty()) {
    shown.lines = {report.lines.front()};
    summary = "Every move is proved to lose. This one has the longest proof.";
  }
  return analysisText(state, shown, painter) + "\n\n" + summary;
}

}  // namespace kinrow
