#include "tools/display/report_text.h"

#include <fmt/core.h>

#include "engine/study/move_value.h"
#include "tools/cli/terminal.h"

namespace kinrow {
namespace {

std::string countPlies(int plies) {
  return fmt::format("{} {}", plies, plies == 1 ? "ply" : "plies");
}

}  // namespace

std::string describeVerdict(const Verdict& verdict) {
  if (!verdict.isKnown() && verdict.atLeast == Outcome::kDraw) return "unknown (at least a draw)";
  if (!verdict.isKnown() && verdict.atMost == Outcome::kDraw) return "unknown (at most a draw)";
  if (!verdict.withinPlies) return std::string(verdict.name());
  return fmt::format("{} {} {}", verdict.name(), verdict.exactDistance ? "in" : "within",
                     countPlies(*verdict.withinPlies));
}

std::string describeValue(const Line& line) {
  if (line.verdict.isKnown()) return describeVerdict(line.verdict) + " (proved)";
  if (!line.hasValue()) return "not searched";
  if (const std::optional<int> plies = line.score.matePlies()) {
    return fmt::format("{} in {} (estimate)", *plies > 0 ? "win" : "loss",
                       countPlies(std::abs(*plies)));
  }
  return fmt::format("{:+}, {} (estimate)", line.score.points, study::percentText(line));
}

std::string describeEffort(const Report& report) {
  return fmt::format("{} {} in {}", abbreviate(static_cast<double>(report.nodes)),
                     report.nodes == 1 ? "node" : "nodes", describeDuration(report.elapsed));
}

}  // namespace kinrow
