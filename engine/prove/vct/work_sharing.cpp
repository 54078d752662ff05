#include "engine/base/tunable.h"
#include "engine/prove/vct/dfpn_search.h"

// Threads that search one position share the table, and mark the moves that they are in, as in
// ABDADA. Every defence must be beaten, so a free one is always better. An attack may be needless,
// so a free one must be nearly as good.

namespace kinrow {
namespace {

/// Below this threshold a search is over too soon for another thread to notice it.
KINROW_TUNABLE(kLeastSharedThreshold, 8);

/// How many times the best attack's proof number a free one may have, in percent.
KINROW_TUNABLE(kPriceOfTakenAttack, 400);

}  // namespace

bool DfpnSearch::isShared(float threshold) const {
  return marks_ != nullptr && threshold >= static_cast<float>(kLeastSharedThreshold);
}

void DfpnSearch::mark(AttackLevel level, bool isTaken) {
  const uint64_t key = lowHalf(board_.key(level));
  isTaken ? marks_->setBusy(key) : marks_->clear(key);
}

bool DfpnSearch::isTaken(Square move, AttackLevel level) const {
  return marks_->isBusy(lowHalf(board_.keyAfter(move, level)));
}

/// Its proof number for its weight stays below `most`.
size_t DfpnSearch::freeAttack(AttackLevel level, std::span<const Candidate> moves, size_t best,
                              float most) const {
  if (!isTaken(moves[best].square, level)) return best;
  const auto priceOf = [](const Candidate& move) { return move.state.proofNumber / move.weight; };
  most = std::min(most, priceOf(moves[best]) * static_cast<float>(kPriceOfTakenAttack) / 100);
  for (size_t at = 0; at < moves.size(); ++at) {
    if (priceOf(moves[at]) >= most || isTaken(moves[at].square, level)) continue;
    most = priceOf(moves[at]);
    best = at;
  }
  return best;
}

size_t DfpnSearch::freeDefence(AttackLevel level, std::span<const Candidate> moves,
                               size_t best) const {
  if (!isTaken(moves[best].square, level)) return best;
  float heaviest = 0;
  for (size_t at = 0; at < moves.size(); ++at) {
    const Candidate& move = moves[at];
    if (move.state.isProved() || move.weight <= heaviest || isTaken(move.square, level)) continue;
    heaviest = move.weight;
    best = at;
  }
  return best;
}

}  // namespace kinrow
