#pragma once

#include <string>

#include "engine/game/position.h"

namespace kinrow {

/// Something to prove: that the attacker wins this position. It is exact, and short while the board
/// is open.
class GoalKey {
 public:
  GoalKey(const Position& position, Side attacker);

  /// Takes what `words` gave. Throws Error for anything else.
  GoalKey(const Game& game, std::u16string words);

  /// The side to move plus twice the attacker; and then, in rising order, twice each stone's cell
  /// plus its side.
  const std::u16string& words() const { return words_; }

  Side toMove() const { return Side(words_[0] & 1); }
  Side attacker() const { return Side(words_[0] >> 1); }
  bool attackerMoves() const { return toMove() == attacker(); }
  Position position(const Game& game) const;

  GoalKey after(const Game& game, Cell move) const;
  GoalKey image(const Game& game, int symmetry) const;

  /// The same on every machine.
  uint64_t hash() const;

  friend bool operator==(const GoalKey&, const GoalKey&) = default;

 private:
  std::u16string words_;
};

}  // namespace kinrow
