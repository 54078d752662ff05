#pragma once

#include "engine/platform/stored_file.h"
#include "engine/prove/deep/adviser.h"
#include "engine/prove/root_proof.h"
#include "engine/prove/scheduler.h"
#include "engine/runtime/report.h"

namespace kinrow {

class DeepTurns;

/// Everything behind `solve` and `go solve`, for one game. Estimates only steer it.
class Solver {
 public:
  Solver(const Game& game, const Resources& resources, AdviserMaker makeAdviser)
      : resources_(resources),
        provers_(game, resources, HashUse::kSolve),
        makeAdviser_(std::move(makeAdviser)) {}

  /// Works until the goal is reached or the search is stopped. The game must not be over. Fills in
  /// the report's verdict and lines; there may be no line. On a large board it gives up on the
  /// distance after a moment. Throws Error only for the files that the limits name.
  Report solve(const GameState& state, const Limits& limits, int lineCount,
               const ReportHandler& onProgress);

 private:
  Report work(RootProof& proof, DeepTurns& deep, const Position& root, const Limits& limits,
              const ReportHandler& onPause);

  Resources resources_;
  Scheduler provers_;
  AdviserMaker makeAdviser_;
};

}  // namespace kinrow
