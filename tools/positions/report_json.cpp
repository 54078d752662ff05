#include "tools/positions/report_json.h"

#include <fmt/core.h>

namespace kinrow {

std::string jsonCells(std::span<const Cell> cells) {
  std::string list;
  for (const Cell cell : cells)
    list.append(list.empty() ? "\"" : ",\"").append(toString(cell)) += '"';
  return "[" + list + "]";
}

std::string jsonMembers(const Line* line, const Verdict& verdict) {
  const std::optional<int> plies = verdict.exactPlies();
  Estimate score{static_cast<int>(verdict.atLeast) * Estimate::kWin};
  if (line != nullptr) score = line->score;
  return fmt::format(
      R"("move":{},"verdict":"{}","plies":{},"score":{},"win_probability":{:.3f},"pv":{})",
      line != nullptr ? '"' + toString(line->move()) + '"' : "null", verdict.name(),
      plies ? std::to_string(*plies) : "null", score.points, score.expectedScore(),
      line != nullptr ? jsonCells(line->pv) : "[]");
}

std::string toJson(const Report& report) {
  const Line* const best = report.lines.empty() ? nullptr : &report.lines.front();
  return fmt::format(R"({{{},"depth":{},"nodes":{},"time_ms":{}}})",
                     jsonMembers(best, report.verdict), report.depth, report.nodes,
                     report.elapsed.count());
}

}  // namespace kinrow
