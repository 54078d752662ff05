#pragma once

#include <optional>
#include <vector>

#include "engine/board/pattern_board.h"
#include "engine/prove/threat/prospect_table.h"

namespace kinrow {

/// What the attacker may play. Whatever he plays must threaten a win by the next narrower means.
enum class Means : uint8_t { kFours, kThreats, kQuietMoves };

constexpr Means narrower(Means means) {
  return means == Means::kQuietMoves ? Means::kThreats : Means::kFours;
}

/// The threat search's position: a PatternBoard with an attacker, and a key long enough for proofs.
class AttackBoard {
 public:
  explicit AttackBoard(const Game& game);

  void reset(const Position& position, Side attacker, bool shortcuts);
  void play(Square square);
  void undo(Square square);
  void pass();

  /// What is played on this directly must be undone before any other call.
  PatternBoard& patterns() { return patterns_; }
  Side attacker() const { return attacker_; }
  Side defender() const { return opponent(attacker_); }

  Uint128 key(Means means) const { return key_ ^ meansKeys_[static_cast<int>(means)]; }
  Uint128 keyAfter(Square square, Means means) const { return key(means) ^ moveKey(square); }

  /// What is plain without a search, with the attacker to move and with the defender to move.
  std::optional<Prospect> judgeAttacker();
  std::optional<Prospect> judgeDefender(Means means) const;

  /// Whether a defence may be dismissed without being played.
  bool shortcutsHold() const;

 private:
  Uint128 moveKey(Square square) const { return stoneKeys_[square][patterns_.toMove()] ^ turnKey_; }

  PatternBoard patterns_;
  Side attacker_ = kX;
  bool shortcuts_ = true;
  Uint128 key_ = 0;

  std::vector<std::array<Uint128, 2>> stoneKeys_;
  std::array<Uint128, 3> meansKeys_;
  Uint128 turnKey_;
  Uint128 attackerKey_;
  Uint128 shortcutsKey_;
};

}  // namespace kinrow
