#include "engine/prove/deep/deep_turns.h"

#include <filesystem>
#include <utility>

#include "engine/base/path.h"
#include "engine/base/tunable.h"

namespace kinrow {
namespace {

/// Most wins by threats take fewer, and so never wait for the network.
KINROW_TUNABLE(kNodesBeforeDeepSolver, 30'000);

/// A hopeful deep solver gets one more turn for each of the others' after every so many nodes.
KINROW_TUNABLE(kNodesPerExtraTurn, 4'000'000);
constexpr uint64_t kMostTurnsOfDeepSolver = 64;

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
  std::error_code ignored;
  const bool isResumed = std::filesystem::exists(toPath(limits_.journalFile), ignored);
  if (isUseful_ && (keepsJournal_ || isResumed)) start();
}

bool DeepTurns::takeTurn(uint64_t budget, Report& report) {
  const uint64_t nodes = resources_.control.nodes();
  if (!isUseful_ || report.verdict.isKnown()) return false;
  if (!solver_ && (std::cmp_less(nodes, kNodesBeforeDeepSolver) || resources_.control.isStopped())) return false;
  if (!solver_) start();

  const uint64_t turns = std::min(1 + nodes / kNodesPerExtraTurn, kMostTurnsOfDeepSolver);
  const uint64_t share = solver_->isHopeful() ? budget * turns : budget / 2;
  // Progress is shown between turns.
  const bool hasWorkLeft = solver_->advance(share);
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
