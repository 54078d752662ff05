#include "engine/study/move_value.h"

#include <algorithm>

#include <fmt/core.h>

namespace kinrow::study {
namespace {

double shareOfOutcome(Outcome outcome) {
  return (static_cast<int>(outcome) + 1) / 2.0;
}

}  // namespace

double winProbabilityOf(const Line& line) {
  // Only a proof is certain.
  constexpr double kLeastDoubt = 0.001;
  return std::clamp(std::clamp(line.score.expectedScore(), kLeastDoubt, 1 - kLeastDoubt),
                    shareOfOutcome(line.verdict.atLeast), shareOfOutcome(line.verdict.atMost));
}

std::string percentText(const Line& line) {
  return fmt::format("{:.0f}%", std::clamp(100 * winProbabilityOf(line), 1.0, 99.0));
}

std::string briefValue(const Line& line) {
  const Verdict& verdict = line.verdict;
  if (!line.hasValue()) return "not searched";
  if (!verdict.isKnown()) {
    const std::optional<int> claim = line.score.matePlies();
    if (!claim) return percentText(line);
    return fmt::format("likely {} in {}", *claim > 0 ? "win" : "loss", std::abs(*claim));
  }
  if (verdict.isDraw() || !verdict.withinPlies) return std::string(verdict.name());
  return fmt::format("{} {} {}", verdict.name(), verdict.exactDistance ? "in" : "within",
                     *verdict.withinPlies);
}

std::string abbreviateValue(const Line& line) {
  const Verdict& verdict = line.verdict;
  if (!line.hasValue()) return "?";
  if (!verdict.isKnown()) return percentText(line);
  if (verdict.isDraw()) return "=";
  const std::string letter = verdict.isWin() ? "W" : "L";
  return verdict.withinPlies ? letter + std::to_string(*verdict.withinPlies) : letter;
}

std::string_view claimedResult(const records::Claim& claim, bool forLastMover) {
  if (!claim.isDecisive()) return "unknown";
  if (claim.mark == 'd') return "draw";
  return (claim.mark == 'w') == forLastMover ? "win" : "loss";
}

}  // namespace kinrow::study
