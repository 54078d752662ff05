#include "engine/prove/deep/deep_turns.h"

#include <filesystem>

#include "engine/base/path.h"

namespace kinrow {
namespace {

/// Most wins by threats take fewer, and so never wait for the network.
constexpr uint64_t kNodesBeforeDeepSolver = 30'000;

/// A hopeful deep solver gets one more turn for each of the others' after every so many nodes.
constexpr uint64_t kNodesPerExtraTurn = 8'000'000;
constexpr uint64_t kMostTurnsOfDeepSolver = 16;

constexpr uint64_t kNodesBetweenProgress = 2'000'000;

}  // namespace

DeepTurns::DeepTurns(Scheduler& provers, const Resources& resources,
                     const AdviserMaker& makeAdviser, const Position& position, Limits limits,
                     int lineCount)
    : provers_(provers),
      resources_(resources),
      makeAdviser_(makeAdviser),
      position_(position),
      limits_(std::move(limits)),
      isUseful_(provers.isWideOpen(position) && lineCount == 1 && limits_.searchMoves.empty() &&
                limits_.shortcuts),
      keepsJournal_(!limits_.journalFile.empty()) {
  if (keepsJournal_ && !isUseful_) {
    throw Error("a journal is for one line on a large board without gravity, with the shortcuts");
  }
  if (!keepsJournal_ && !limits_.checkpointFile.empty()) {
    limits_.journalFile = limits_.checkpointFile + ".journal";
  }
  if (!isUseful_) return;
  std::error_code ignored;
  if (keepsJournal_ || std::filesystem::exists(toPath(limits_.journalFile), ignored)) start();
}

bool DeepTurns::takeTurn(uint64_t budget, Report& report, const ReportHandler& onPause) {
  const uint64_t nodes = resources_.control.nodes();
  if (!isUseful_ || report.verdict.isKnown()) return false;
  if (!solver_ && (nodes < kNodesBeforeDeepSolver || resources_.control.isStopped())) return false;
  if (!solver_) start();

  const uint64_t turns = std::min(1 + nodes / kNodesPerExtraTurn, kMostTurnsOfDeepSolver);
  bool hasWorkLeft = true;
  for (uint64_t left = solver_->isHopeful() ? budget * turns : budget / 2;
       left > 0 && hasWorkLeft;) {
    const uint64_t before = resources_.control.nodes();
    hasWorkLeft =
        solver_->advance(std::min(left, kNodesBetweenProgress)) && !resources_.control.isStopped();
    left -= std::min(left, (resources_.control.nodes() - before) / resources_.pool.size());
    if (!onPause || left == 0 || !hasWorkLeft) continue;
    report.progress = solver_->report().progress;
    onPause(report);
  }
  Report found = solver_->report();
  hasProof_ = found.verdict.isKnown();
  if (hasProof_) {
    if (limits_.valueOnly) found.lines.clear();
    report = std::move(found);
  } else {
    report.progress = std::move(found.progress);
  }
  return hasProof_ || (!hasWorkLeft && keepsJournal_);
}

void DeepTurns::discardCheckpoint() const {
  if (solver_ && !keepsJournal_) solver_->removeJournal();
}

}  // namespace kinrow
