#pragma once

#include <span>
#include <vector>

#include "engine/prove/vct/attack_board.h"

// Guesses that steer the VCT search. Nothing here can make a proof wrong.

namespace kinrow {

/// A move, and what is known of the position after it.
struct Candidate {
  Square square;

  /// The odds that it is the best of its list.
  float weight = 1;
  ProofState state{};
  bool isSearched = false;
};

/// Appends the moves that are worth a try for the attacker, who is to move and cannot win at once.
/// `earlier` holds his moves so far.
void addAttacks(PatternBoard& board, AttackLevel level, std::span<const Square> earlier,
                std::vector<Candidate>& candidates);

/// Drops all but the likeliest attacks of the list that starts at `first`.
void keepLikeliest(std::vector<Candidate>& candidates, size_t first);

Candidate guessDefence(const PatternBoard& board, Square square);

}  // namespace kinrow
