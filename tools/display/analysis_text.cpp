#include "tools/display/analysis_text.h"

#include <algorithm>

#include <fmt/core.h>

#include "protocol/board_picture.h"
#include "tools/display/report_text.h"

namespace kinrow {
namespace {

std::string valueTable(const std::vector<Line>& lines, const Painter& painter) {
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
  }
  return table;
}

}  // namespace

std::string analysisText(const GameState& state, const Report& report, const Painter& painter) {
  const std::string board = drawTerminalBoard(state, report.lines, painter);
  if (state.isOver()) return painter.paint(describeStatus(state), Tone::kStrong) + "\n\n" + board;
  const std::string turn = sideAsDrawn(state.toMove(), state.game(), painter) + " to move";
  return fmt::format("{}  {}\n\n{}\n\n{}", painter.paint(turn, Tone::kStrong),
                     painter.paint(describeEffort(report), Tone::kFaint), board,
                     valueTable(report.lines, painter));
}

}  // namespace kinrow
