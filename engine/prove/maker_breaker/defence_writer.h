#pragma once

#include "engine/base/error.h"
#include "engine/prove/certificate/strategy_graph.h"
#include "engine/prove/maker_breaker/maker_breaker_search.h"

namespace kinrow {

/// Writes down how the defender holds, asking a MakerBreakerSearch for his moves. It works out the
/// zones again, as the checker will, because the table may have found its own by other means.
template <class Word>
class DefenceWriter {
 public:
  DefenceWriter(MakerBreakerSearch<Word>& search, const Position& position, StrategyGraph& graph,
                PositionMemo& memo, const NodeCounter& counter)
      : search_(search), position_(position), graph_(graph), memo_(memo), counter_(counter) {}

  NodeId write(Role toMove) {
    const Word everywhere = AttackResult<Word>::kEverywhere;
    return (toMove == kAttacker ? writeAttacks(everywhere) : writeDefence(everywhere)).node;
  }

 private:
  struct Written {
    NodeId node;
    Word zone;
  };

  Written writeDefence(Word doubtful) {
    if (board_.winningCells(kDefender) != 0) return {kEndNode, AttackResult<Word>::kEverywhere};
    if (board_.empty() == 0) return {graph_.addPotential(), 0};
    const Word move = search_.defend(doubtful).move;
    if (counter_.isStopped()) throw Error(std::string(kStoppedWhileWriting));
    const Written after =
        with(lowestIndex(move), kDefender, [&] { return writeAttacks(doubtful); });
    return {graph_.addMove(cellAt(lowestIndex(move)), after.node), after.zone | move};
  }

  Written writeAttacks(Word doubtful) {
    if (const std::optional<PositionMemo::Found> known = memo_.find(position_)) {
      return {graph_.addMirror(known->symmetry, known->node),
              board_.restored(static_cast<Word>(known->zone), known->symmetry)};
    }
    const Written written = writeNewAttacks(doubtful);
    memo_.add(position_, written.node, written.zone);
    return written;
  }

  Written writeNewAttacks(Word doubtful) {
    if (const std::optional<Word> zone = search_.holdsByPairing(doubtful)) {
      std::vector<Cell> cells;
      for (Word pair : search_.pairs()) {
        while (pair != 0) cells.push_back(cellAt(popLowestIndex(pair)));
      }
      return {graph_.addPairing(cells), *zone};
    }
    if (const std::optional<Word> zone = search_.holdsByPotential())
      return {graph_.addPotential(), *zone};

    std::vector<ListedReply> replies;
    typename MakerBreakerSearch<Word>::AttackList attacks = search_.listAttacks();
    while (attacks.moves != 0) {
      const int cell = attacks.next();
      const Written after = with(cell, kAttacker, [&] { return writeDefence(attacks.moves); });
      replies.push_back({cellAt(cell), after.node});
      search_.strikeOff(attacks, cell, after.zone);
    }
    return {graph_.addReplies(kEndNode, replies), attacks.zone};
  }

  template <class Write>
  Written with(int cell, Role role, Write writeRest) {
    board_.play(cell, role);
    position_.place(cellAt(cell));
    const Written written = writeRest();
    position_.takeBack(cellAt(cell));
    board_.undo();
    return written;
  }

  Cell cellAt(int cell) const { return position_.game().cellAt(cell); }

  MakerBreakerSearch<Word>& search_;
  WindowBoard<Word>& board_ = search_.board();
  Position position_;
  StrategyGraph& graph_;
  PositionMemo& memo_;
  const NodeCounter& counter_;
};

}  // namespace kinrow
