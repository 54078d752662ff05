#include "tools/loop/elo_chart.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "tools/cli/terminal.h"

namespace kinrow::loop {
namespace {

constexpr int kChartWidth = 720;
constexpr int kChartHeight = 420;
constexpr int kPlotLeft = 64;
constexpr int kPlotRight = kChartWidth - 32;
constexpr int kPlotTop = 64;
constexpr int kPlotBottom = kChartHeight - 52;

constexpr std::string_view kPromotedColour = "#2557d6";
constexpr std::string_view kRejectedColour = "#8a93a3";

/// Maps values to pixels, between round ends.
struct Axis {
  Axis(double least, double most, int firstPixel, int lastPixel)
      : first(firstPixel), last(lastPixel) {
    const double rough = (most - least) / 6;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    lowest = static_cast<int>(std::floor(least / step));
    highest = static_cast<int>(std::ceil(most / step));
  }

  double pixelOf(double value) const {
    return first + (last - first) * (value / step - lowest) / (highest - lowest);
  }

  int first;
  int last;
  double step;

  /// In steps.
  int lowest;
  int highest;
};

/// Each generation with its Elo above the start, which is the sum of the promotions' gains.
std::vector<Generation> ratedFromStart(std::vector<Generation> generations) {
  double best = 0;
  for (Generation& generation : generations) {
    generation.elo += best;
    if (generation.isPromoted) best = generation.elo;
  }
  return generations;
}

std::string chartText(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor,
                     text);
}

std::string chartLine(double x1, double y1, double x2, double y2, std::string_view colour) {
  return fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\"/>\n", x1, y1, x2, y2,
                     colour);
}

std::string drawGrid(const Axis& across, const Axis& up) {
  std::string svg;
  for (int tick = up.lowest; tick <= up.highest; ++tick) {
    const double y = up.pixelOf(tick * up.step);
    svg += chartLine(kPlotLeft, y, kPlotRight, y, tick == 0 ? kRejectedColour : "#e3e7ee");
    svg += chartText(kPlotLeft - 8, y + 4, "end", fmt::format("{:.0f}", tick * up.step));
  }
  for (int tick = across.lowest; tick <= across.highest; ++tick) {
    const double positions = tick * across.step;
    svg += chartText(across.pixelOf(positions), kPlotBottom + 18, "middle", abbreviate(positions));
  }
  return svg +
         chartText((kPlotLeft + kPlotRight) / 2.0, kChartHeight - 12, "middle", "positions played");
}

}  // namespace

std::string drawEloChart(const State& state) {
  const std::vector<Generation> generations = ratedFromStart(state.generations);
  double least = 0;
  double most = 50;
  double positions = 100;
  for (const Generation& generation : generations) {
    least = std::min(least, generation.elo - generation.error);
    most = std::max(most, generation.elo + generation.error);
    positions = std::max(positions, static_cast<double>(generation.positions));
  }
  const Axis across(0, positions, kPlotLeft, kPlotRight);
  const Axis up(least, most, kPlotBottom, kPlotTop);

  std::string curve = fmt::format("M{} {:.1f}", kPlotLeft, up.pixelOf(0));
  std::string marks;
  for (const Generation& generation : generations) {
    const double x = across.pixelOf(static_cast<double>(generation.positions));
    const double y = up.pixelOf(generation.elo);
    const std::string_view colour = generation.isPromoted ? kPromotedColour : kRejectedColour;
    if (generation.isPromoted) curve += fmt::format("L{:.1f} {:.1f}", x, y);
    marks += chartLine(x, up.pixelOf(generation.elo - generation.error), x,
                       up.pixelOf(generation.elo + generation.error), colour);
    marks +=
        fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"4\" stroke=\"{}\" fill=\"{}\"/>\n", x,
                    y, colour, generation.isPromoted ? colour : "#fff");
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" font-family="sans-serif" font-size="12" fill="#3c4555">
<rect width="{0}" height="{1}" fill="#fff"/>
<text x="{2}" y="26" font-size="16" font-weight="bold">Elo above the starting network: {3}</text>
<text x="{2}" y="44">Filled: promoted. Hollow: rejected. Bars: the 95% interval of each test.</text>
{4}<path d="{5}" fill="none" stroke="{6}" stroke-width="2"/>
{7}</svg>
)",
      kChartWidth, kChartHeight, kPlotLeft, state.game.spec(), drawGrid(across, up), curve,
      kPromotedColour, marks);
}

}  // namespace kinrow::loop
