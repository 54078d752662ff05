#pragma once

#include "engine/prove/abdada.h"
#include "engine/prove/maker_breaker/maker_breaker_table.h"
#include "engine/prove/maker_breaker/pairing.h"
#include "engine/prove/maker_breaker/shortcuts.h"
#include "engine/runtime/stop_control.h"

namespace kinrow {

/// One thread's depth-first search for whether the attacker can fill a window.
///
/// In the Maker-Breaker game the defender only blocks: if that is enough the attacker cannot win,
/// and if it is not, nothing is proved. Where any run wins, an extra stone never hurts, so the
/// defender's own threats count too and the answer is the game's. Renju's Black cannot be the
/// defender, as a block may be forbidden.
template <class Word>
class MakerBreakerSearch {
 public:
  using Found = AttackResult<Word>;
  using Ratings = std::array<int, kBitsIn<Word>>;

  /// Searches that share the table and the marks work together. The marks may be null.
  MakerBreakerSearch(const Game& game, std::span<std::byte> table, AbdadaMarks* marks);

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
  struct AttackList {
    Word moves;
    Word zone;
    Ratings ratings;

    int next() const { return bestRated(moves, ratings); }
  };

  AttackList listAttacks() const;

  /// Strikes off a move that fails within `zone`, and all that fail because it does.
  void strikeOff(AttackList& attacks, int cell, Word zone) const;

 private:
  struct Forks {
    /// Where a stone would leave one gap in a window, and where it would do so in two.
    Word threats = 0;
    Word cells = 0;

    /// Where an enemy stone would stop every fork.
    Word blocks = ~Word{0};
  };

  static int bestRated(Word cells, const Ratings& ratings);
  Ratings ratingsFor(Role role) const;
  Found searchAttacks();
  Found searchDefences(Word doubtful);
  std::optional<Found> findQuickDefence(Word moves, const Ratings& ratings, Word doubtful);
  std::optional<Word> holdsAtOnce(Word doubtful);
  Forks forksOf(Role role) const;
  int pickAttack(const AttackList& attacks) const;
  uint64_t markOf(int cell) const;

  template <class Search>
  Found memoised(Role toMove, Search search);

  WindowBoard<Word> board_;
  PairingSearch<Word> pairing_;
  MakerBreakerTable<Word> table_;
  AbdadaMarks* marks_;

  /// Breaks ties between moves.
  Ratings centrality_{};
  Shortcuts shortcuts_;
  NodeCounter* counter_ = nullptr;
};

}  // namespace kinrow
