#pragma once

#include <optional>

#include "engine/game/game.h"

// Gomocup names a rule by a sum of bits, in INFO lines and in game records.

namespace kinrow {

constexpr int kExactFiveBit = 1;
constexpr int kContinuousBit = 2;
constexpr int kRenjuBit = 4;
constexpr int kCaroBit = 8;

inline int ruleNumberOf(const Game& game) {
  if (game.isRenju()) return kRenjuBit;
  return (game.overlineWins(kO) ? 0 : kExactFiveBit) | (game.closedRunFails() ? kCaroBit : 0);
}

/// Nothing for a rule that Kinrow does not play.
inline std::optional<Variant> variantOfRule(int64_t number) {
  switch (number) {
    case 0: return Variant::kFreestyle;
    case kExactFiveBit: return Variant::kStandard;
    case kRenjuBit:
    case kRenjuBit | kExactFiveBit: return Variant::kRenju;
    case kCaroBit: return Variant::kCaroOverline;
    case kCaroBit | kExactFiveBit: return Variant::kCaro;
    default: return std::nullopt;
  }
}

/// Gomocup's Renju has no passes, and is drawn with 25 cells left: at 200 stones on 15x15. Nothing
/// for another game, or a smaller board than its tournaments use.
inline std::optional<int> tournamentDrawStones(const Game& game) {
  return game.isRenju() && game.cellCount() >= 15 * 15 ? std::optional(game.cellCount() - 25)
                                                       : std::nullopt;
}

}  // namespace kinrow
