#pragma once

#include <optional>
#include <vector>

#include "engine/board/pattern_board.h"
#include "engine/prove/vct/dfpn_table.h"

namespace kinrow {

/// What the attacker may play. Whatever he plays must threaten a win at a narrower level.
enum class AttackLevel : uint8_t {
  kVcf,         ///< victory by continuous fours
  kVct,         ///< victory by continuous threats: fours and threes
  kVcfThreats,  ///< also quiet moves that threaten a VCF: Renju's mise and fukumi
  kQuietMoves,  ///< also quiet moves that threaten a VCT
};

constexpr AttackLevel narrower(AttackLevel level) {
  return level == AttackLevel::kQuietMoves ? AttackLevel::kVct : AttackLevel::kVcf;
}

/// The wins that a search looks for.
struct AttackLimits {
  AttackLevel level = AttackLevel::kQuietMoves;

  /// Against the longest defence, the winning move included.
  std::optional<int> plies = std::nullopt;
};

/// The VCT search's position: a PatternBoard with an attacker, and a key long enough for proofs.
class AttackBoard {
 public:
  explicit AttackBoard(const Game& game);

  void reset(const Position& position, Side attacker, bool shortcuts, std::optional<int> mostPlies);
  void play(Square square);
  void undo(Square square);
  void pass();
  void undoPass();

  /// What is played on this directly must be undone before any other call.
  PatternBoard& patterns() { return patterns_; }
  Side attacker() const { return attacker_; }
  Side defender() const { return opponent(attacker_); }

  Uint128 key(AttackLevel level) const { return key_ ^ limitsKey(level, pliesLeft_); }
  Uint128 keyAfter(Square square, AttackLevel level) const {
    return key_ ^ moveKey(square) ^ limitsKey(level, pliesLeft_ - 1);
  }

  /// What is plain without a search, with the attacker to move and with the defender to move.
  std::optional<ProofState> judgeAttacker();
  std::optional<ProofState> judgeDefender(AttackLevel level) const;

  /// Whether a defence may be dismissed without being played.
  bool usesShortcuts() const { return shortcuts_; }

 private:
  Uint128 keyFromScratch() const;
  Uint128 moveKey(Square square) const { return stoneKeys_[square][patterns_.toMove()] ^ turnKey_; }
  Uint128 limitsKey(AttackLevel level, int pliesLeft) const {
    return levelKeys_[static_cast<int>(level)] ^ plyKey_ * pliesLeft;
  }

  PatternBoard patterns_;
  Side attacker_ = kX;
  bool shortcuts_ = true;
  Uint128 key_ = 0;
  int pliesLeft_ = 0;

  /// Zero if the plies have no limit.
  Uint128 plyKey_ = 0;

  std::vector<std::array<Uint128, 2>> stoneKeys_;
  std::array<Uint128, 4> levelKeys_;
  Uint128 turnKey_;
  Uint128 attackerKey_;
  Uint128 shortcutsKey_;
};

}  // namespace kinrow
