#pragma once

#include <functional>
#include <vector>

#include "engine/prove/deep/finding.h"
#include "engine/prove/vct/dfpn_search.h"

namespace kinrow {

/// A leaf of the graph to work on.
struct DeepJob {
  GoalKey goal;
  uint32_t effort;

  /// The attacker's moves that are attempted already.
  std::vector<Cell> attempts;
};

/// One thread's searches for the deep solver.
class DeepWorker {
 public:
  /// Adds a proof of the VCT search to the strategies.
  using ProofWriter = std::function<NodeId(const ProofState&)>;

  DeepWorker(DfpnSearch& threats, std::unique_ptr<Adviser> adviser, StopControl& control,
             ProofWriter write)
      : threats_(threats),
        adviser_(std::move(adviser)),
        control_(control),
        write_(std::move(write)) {}

  /// The findings are void if the control has stopped.
  std::vector<Finding> run(const Game& game, const DeepJob& job);

 private:
  Finding probe(const Position& position, const DeepJob& job);
  std::vector<Finding> expand(const Position& position, const DeepJob& job);
  std::vector<Cell> repliesTo(const Position& position, const ProofState& fallback);
  ProofState beat(Cell reply, std::vector<ProofState>& models);
  Finding advise(const Position& position, const DeepJob& job);

  DfpnSearch& threats_;
  std::unique_ptr<Adviser> adviser_;
  StopControl& control_;
  ProofWriter write_;
};

}  // namespace kinrow
