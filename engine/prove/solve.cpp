#include "engine/prove/solve.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/prove/certificate/certificate_writer.h"
#include "engine/prove/checkpoint.h"
#include "engine/prove/deep/deep_turns.h"
#include "engine/prove/threat_win.h"

namespace kinrow {
namespace {

constexpr uint64_t kFewestNodesForLine = 2000;

/// Divides a solve into stretches, between which it reports, saves, and shares out its nodes anew.
class Stretches {
 public:
  Stretches(const Position& position, bool mustPause)
      : hasGravity_(position.game().hasGravity()),
        empties_(position.emptyCount()),
        mustPause_(mustPause) {}

  /// The next budget, or 0 if the solve should end. Each pause costs some work, so they come ever
  /// more seldom.
  uint64_t next(uint64_t nodesSoFar, bool wantsOnlyDistances) {
    // Only the exact solver finds distances, and it gets nowhere on a wide board.
    if (wantsOnlyDistances && !hasGravity_ && empties_ > kMostEmptiesForAnyDistance) {
      if (std::exchange(triedDistances_, true)) return 0;
      return empties_ <= 64 ? 1'000'000 : 30'000;
    }
    if (hasGravity_)
      return mustPause_ ? std::max<uint64_t>(1 << 22, nodesSoFar / 16) : kNoNodeLimit;
    return std::max(std::clamp<uint64_t>(nodesSoFar, 1 << 12, 1 << 18), nodesSoFar / 16);
  }

 private:
  static constexpr int kMostEmptiesForAnyDistance = 30;

  bool hasGravity_;
  int empties_;
  bool mustPause_;
  bool triedDistances_ = false;
};

bool lacksOnlyDistances(const Report& report, const Limits& limits) {
  if (limits.goal != Goal::kDistance) return false;
  if (report.lines.empty()) return limits.valueOnly && report.verdict.isKnown();
  return std::ranges::all_of(report.lines, [](const Line& line) { return line.verdict.isKnown(); });
}

void certify(const Verdict& verdict, const std::optional<StoredFile>& file,
             const std::function<std::string()>& write) {
  if (!file || !verdict.isKnown()) return;
  try {
    file->replace(write());
  } catch (const Error& error) {
    throw Error("the position is a " + std::string(verdict.name()) +
                ", but no certificate was written: " + error.what());
  }
}

}  // namespace

Report Solver::solve(const GameState& state, const Limits& limits, int lineCount,
                     const ReportHandler& onProgress) {
  std::optional<StoredFile> certificate;
  if (!limits.certificateFile.empty()) {
    certificate.emplace(limits.certificateFile, FileKind{"a certificate", kCertificateFormat.magic},
                        Reuse{Reuse::kReplace, limits.force});
  }
  if (limits.only) {
    Report report = findThreatWin(provers_, state.position(), limits, onProgress);
    certify(report.verdict, certificate,
            [&] { return writeCertificate(provers_, state.position(), report.verdict.atLeast); });
    return report;
  }
  std::optional<Checkpoint> checkpoint;
  if (!limits.checkpointFile.empty()) {
    if (checkpoint.emplace(limits, state.position(), resources_).restore()) provers_.adoptHash();
  }
  ReportHandler onPause = onProgress;
  if (checkpoint) {
    onPause = [&](const Report& report) {
      if (onProgress) onProgress(report);
      checkpoint->saveIfDue();
    };
  }
  RootProof proof(provers_, state, limits, lineCount);
  DeepTurns deep(provers_, resources_, makeAdviser_, state.position(), limits, lineCount);
  Report report = work(proof, deep, state.position(), limits, onPause);

  const bool wasStopped = resources_.control.isStopped();
  if (checkpoint && (wasStopped || certificate)) checkpoint->saveAtLast();
  const uint64_t lineBudget = kFewestNodesForLine + resources_.control.nodes() / 8;
  for (Line& line : report.lines) proof.extend(line, lineBudget);
  certify(report.verdict, certificate, [&] {
    if (deep.hasProof()) return deep.certificate();
    return writeCertificate(provers_, state.position(), report.verdict.atLeast);
  });
  if (checkpoint && !wasStopped && !deep.isShard()) {
    checkpoint->discard();
    deep.discardCheckpoint();
  }
  return report;
}

Report Solver::work(RootProof& proof, DeepTurns& deep, const Position& root, const Limits& limits,
                    const ReportHandler& onPause) {
  Report report;
  Stretches stretches(root, onPause != nullptr);
  for (uint64_t budget = stretches.next(0, false); budget > 0;) {
    const bool isDone = proof.advance(budget);
    report.verdict = proof.verdict();
    if (report.verdict.isKnown()) report.progress.reset();
    if (!limits.valueOnly) report.lines = proof.lines();
    if (isDone || deep.takeTurn(budget, report, onPause) || resources_.control.isStopped()) break;
    if (onPause) onPause(report);
    budget = stretches.next(resources_.control.nodes(), lacksOnlyDistances(report, limits));
  }
  return report;
}

}  // namespace kinrow
