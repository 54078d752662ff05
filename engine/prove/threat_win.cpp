#include "engine/prove/threat_win.h"

#include <algorithm>

namespace kinrow {
namespace {

constexpr uint64_t kNodesBetweenReports = 1 << 20;

/// Unless a limit tells how long the user would wait.
constexpr uint64_t kNodesToShorten = 200'000;

}  // namespace

Report findThreatWin(Scheduler& provers, const Position& position, const Limits& limits,
                     const ReportHandler& onProgress) {
  DfpnSearch& search = provers.vct();
  StopControl& control = provers.control();
  AttackLimits wanted{limits.only == Threats::kVcf ? AttackLevel::kVcf : AttackLevel::kVct};
  Report report;
  report.isExhausted = false;
  for (uint64_t lastNode = kNoNodeLimit; !control.isStopped() && control.nodes() < lastNode;) {
    uint64_t budget = std::min(kNodesBetweenReports, lastNode - control.nodes());
    const ProofState found =
        provers.searchVct(position, position.toMove(), limits.shortcuts, wanted, budget);
    if (found.isProved()) {
      report.verdict =
          scoreRangeOf(found, position, position.toMove()).toVerdict(horizonOf(position));
      report.lines = {{search.winningLine(found), pointsOf(report.verdict), report.verdict}};
      if (!wanted.plies && !limits.moveTime && !limits.nodes)
        lastNode = 2 * control.nodes() + kNodesToShorten;
      wanted.plies = found.plies - 2;
    }
    report.isExhausted = found.isDisproved() || found.plies == 1;
    if (*report.isExhausted || (found.isProved() && limits.goal == Goal::kOutcome)) break;
    if (onProgress) onProgress(report);
  }
  return report;
}

}  // namespace kinrow
