#pragma once

#include "engine/prove/duel/duel_table.h"
#include "engine/prove/duel/pairing.h"
#include "engine/prove/duel/shortcuts.h"
#include "engine/prove/exact/exact_search.h"

namespace kinrow {

/// One thread's depth-first search for whether the attacker can fill a window.
///
/// Where any run wins, an extra stone never hurts, and the answer is the game's. Under the other
/// rules the defender only blocks: if that is enough the attacker cannot win, and if it is not,
/// nothing is proved. Renju's Black cannot be the defender, as a block may be forbidden.
template <class Word>
class DuelSearch {
 public:
  using Found = Finding<Word>;
  using Promise = std::array<int, kBitsIn<Word>>;

  /// Searches that share the table and the marks work together. The marks may be null.
  DuelSearch(const Game& game, std::span<std::byte> table, WorkMarks* marks);

  void start(const Position& position, Side attacker, Shortcuts shortcuts, NodeCounter& counter);

  /// Both are void if the counter stops. `doubtful` is where the zone had best be small.
  Found attack(Word doubtful);
  Found defend(Word doubtful);

  WindowBoard<Word>& board() { return board_; }

  /// With the attacker to move: the zone of a defence that needs no search, if there is one.
  std::optional<Word> holdsByPotential() const;
  std::optional<Word> holdsByPairing(Word doubtful);
  std::vector<Word> pairs() const { return pairing_.pairs(); }

  /// The attacker's moves that are still to be refuted, and the zone of the refutations so far.
  struct Agenda {
    Word moves;
    Word zone;
    Promise promise;

    int next() const { return mostPromising(moves, promise); }
  };

  Agenda makeAgenda() const;

  /// Strikes off a move that fails within `zone`, and all that fail because it does.
  void strikeOff(Agenda& agenda, int cell, Word zone) const;

 private:
  struct Forks {
    /// Where a stone would leave one gap in a window, and where it would do so in two.
    Word threats = 0;
    Word cells = 0;

    /// Where an enemy stone would stop every fork.
    Word blocks = ~Word{0};
  };

  static int mostPromising(Word cells, const Promise& promise);
  Promise promiseFor(Role role) const;
  Found searchAttacks();
  Found searchDefences(Word doubtful);
  std::optional<Found> findQuickDefence(Word moves, const Promise& promise, Word doubtful);
  std::optional<Word> holdsAtOnce(Word doubtful);
  Forks forksOf(Role role) const;
  int pickAttack(const Agenda& agenda) const;
  uint64_t markOf(int cell) const;

  template <class Search>
  Found remember(Role toMove, Search search);

  WindowBoard<Word> board_;
  PairingSearch<Word> pairing_;
  DuelTable<Word> table_;
  WorkMarks* marks_;

  /// Breaks ties between moves.
  Promise centrality_{};
  Shortcuts shortcuts_;
  NodeCounter* counter_ = nullptr;
};

}  // namespace kinrow
