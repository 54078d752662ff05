#pragma once

#include <unordered_map>

#include "engine/prove/certificate/strategy_graph.h"
#include "engine/prove/vct/dfpn_search.h"

namespace kinrow {

/// Copies the VCT search's proofs into a StrategyGraph, each record once.
class ThreatProofWriter {
 public:
  explicit ThreatProofWriter(StrategyGraph& graph) : graph_(graph) {}

  /// The proof must be in the search's store still.
  NodeId write(const DfpnSearch& search, const ProofState& proof);

 private:
  NodeId writeAttack(const ProofStore& store, Attack attack);
  NodeId writeAnswers(const ProofStore& store, AnswersId id);

  StrategyGraph& graph_;

  /// The ids of records last for one generation of the store.
  std::unordered_map<AnswersId, NodeId> records_;
  uint32_t generation_ = 0;
};

}  // namespace kinrow
