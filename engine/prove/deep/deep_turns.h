#pragma once

#include "engine/prove/deep/deep_solver.h"

namespace kinrow {

/// The deep solver's share of one solve: none unless the other provers are slow to finish, and
/// nearly all while it expects a proof.
class DeepTurns {
 public:
  /// Throws Error for a bad journal, or one that the deep solver could not use here.
  DeepTurns(Scheduler& provers, const Resources& resources, const AdviserMaker& makeAdviser,
            const Position& position, Limits limits, int lineCount);

  /// Follows a turn of the others that had this budget, and adds to their report. True if that ends
  /// the solve.
  bool takeTurn(uint64_t budget, Report& report, const ReportHandler& onPause);

  bool isShard() const { return limits_.shard.count > 1; }
  bool hasProof() const { return hasProof_; }
  std::string certificate() { return solver_->certificate(); }

  /// Removes the journal if it is only a part of a checkpoint.
  void discardCheckpoint() const;

 private:
  void start() { solver_.emplace(provers_, resources_, makeAdviser_, position_, limits_); }

  Scheduler& provers_;
  const Resources& resources_;
  const AdviserMaker& makeAdviser_;
  const Position& position_;
  Limits limits_;
  bool isUseful_;
  bool keepsJournal_;
  bool hasProof_ = false;
  std::optional<DeepSolver> solver_;
};

}  // namespace kinrow
