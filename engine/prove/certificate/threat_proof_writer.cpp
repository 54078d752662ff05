#include "engine/prove/certificate/threat_proof_writer.h"

namespace kinrow {

NodeId ThreatProofWriter::write(const DfpnSearch& search, const ProofState& proof) {
  KINROW_ASSERT(proof.isProved());
  if (generation_ != search.generation()) records_.clear();
  generation_ = search.generation();
  return proof.attack().exists() ? writeAttack(search.store(), proof.attack())
                                 : writeAnswers(search.store(), proof.answers);
}

NodeId ThreatProofWriter::writeAttack(const ProofStore& store, Attack attack) {
  if (!attack.exists()) return kEndNode;
  return graph_.addMove(cellOf(attack.move), writeAnswers(store, attack.answers));
}

NodeId ThreatProofWriter::writeAnswers(const ProofStore& store, AnswersId id) {
  if (id == kFinish) return kEndNode;
  if (const auto known = records_.find(id); known != records_.end()) return known->second;
  const Answers answers = store[id];
  const NodeId fallback = writeAttack(store, answers.fallback);
  std::vector<ListedReply> replies;
  for (const Attack& attack : answers.listed) {
    const NodeId next = attack.exists() ? writeAttack(store, attack) : fallback;
    if (next != fallback) replies.push_back({cellOf(attack.defence), next});
  }
  return records_[id] = graph_.addReplies(fallback, replies);
}

}  // namespace kinrow
