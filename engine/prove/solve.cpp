#include "engine/prove/solve.h"

#include "engine/prove/root_proof.h"

namespace kinrow {

Report Solver::solve(const GameState& state, const Limits& limits, int lineCount,
                     const ReportHandler& onProgress) {
  RootProof proof(exact_, state, limits, lineCount);
  Report report;
  const auto update = [&] {
    report.verdict = proof.verdict();
    if (!limits.valueOnly) report.lines = proof.lines();
  };

  // Each pause costs some work, so pause only if somebody is watching, and ever more seldom.
  const uint64_t nodesBefore = workshop_.control.nodes();
  const auto stretch = [&] { return std::max<uint64_t>(1 << 22, workshop_.control.nodes() / 16); };
  while (!proof.advance(onProgress ? stretch() : kNoNodeLimit) && !workshop_.control.isStopped()) {
    update();
    if (onProgress) onProgress(report);
  }
  update();
  const uint64_t lineBudget = 2000 + (workshop_.control.nodes() - nodesBefore) / 8;
  for (Line& line : report.lines) proof.extend(line, lineBudget);
  return report;
}

}  // namespace kinrow
