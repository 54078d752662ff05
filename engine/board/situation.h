#pragma once

#include <cstdint>

#include "engine/board/pattern_board.h"

namespace kinrow {

/// What the threats on the board say at a glance, for the side to move.
struct Situation {
  enum Kind : uint8_t {
    kQuiet,
    kThreatened,  ///< the opponent is about to make an open four
    kInCheck,     ///< about to win, and there may be several ways to stop it
    kForced,      ///< about to win, unless `move` is played
    kWon,         ///< `move` wins in `plies`
    kLost,        ///< in `plies`
  };

  bool isDecided() const { return kind >= kWon; }

  Kind kind = kQuiet;
  Square move = kNoSquare;
  int plies = 0;
};

/// For games without gravity. It is for playing, and no proof rests on it.
Situation assessThreats(PatternBoard& board);

/// A cell where `side` may make an open four or two fours, or kNoSquare.
inline Square openFourSquare(PatternBoard& board, Side side) {
  if (!board.hasAtLeast(side, Threat::kOpenFour)) return kNoSquare;
  Square found = kNoSquare;
  board.forEachThreat(side, Threat::kOpenFour, [&](Square square) {
    if (!board.isForbidden(side, square)) found = square;
  });
  return found;
}

}  // namespace kinrow
