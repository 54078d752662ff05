#pragma once

#include <vector>

#include "engine/prove/vct/proof_store.h"
#include "engine/prove/vct/square_set.h"
#include "engine/runtime/stop_control.h"

namespace kinrow {

/// Adds the cell and every other one on which an enemy stone would spoil the fours or the five that
/// `side` makes there: their gaps, and in Caro their ends.
void addSpoilers(const PatternBoard& board, Side side, Square square, SquareSet& cells);

/// Finds the relevance zone of a proof: if the defender gets one more stone outside it, the same
/// proof still wins. So if the attacker wins after a pass, only moves in that zone can defend.
///
/// A stone can break a proof in three ways, and the zone covers each under every rule. It can spoil
/// a move of the attacker. It can help the defender to a five, together with the stones that he
/// plays in the proof, and with one more stone anywhere for each fallback that is taken. And in
/// Renju it can change what is forbidden; a proof that is open to this has the whole board as zone.
class ZoneFinder {
 public:
  ZoneFinder(PatternBoard& board, const ProofStore& store) : board_(board), store_(store) {}

  /// The attacker is to move, and wins by this attack. Void if the counter stops.
  SquareSet zoneOf(Attack attack, NodeCounter& counter);

 private:
  void visit(Attack attack, int extraStones);
  void visitAnswers(AnswersId id, int extraStones);
  void addCounterplay(Side defender, int extraStones);
  bool mayBecomeForbidden(Square square) const;
  void coverBoard();

  PatternBoard& board_;
  const ProofStore& store_;
  NodeCounter* counter_ = nullptr;
  SquareSet zone_;
  bool coversBoard_ = false;

  /// Saves walking twice through the positions that several orders of moves reach.
  std::vector<uint64_t> visited_ = std::vector<uint64_t>(1 << 12);
  uint64_t walks_ = 0;
};

}  // namespace kinrow
