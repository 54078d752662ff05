#pragma once

#include "engine/prove/exact_solver.h"
#include "engine/runtime/report.h"

namespace kinrow {

/// Everything behind `solve` and `go solve`, for one game. It uses no estimate.
class Solver {
 public:
  Solver(const Game& game, const Workshop& workshop)
      : workshop_(workshop), exact_(game, workshop) {}

  /// Works until the goal is reached or the search is stopped. The game must not be over. Fills in
  /// the report's verdict and lines; there may be no line.
  Report solve(const GameState& state, const Limits& limits, int lineCount,
               const ReportHandler& onProgress);

 private:
  Workshop workshop_;
  ExactSolver exact_;
};

}  // namespace kinrow
