#pragma once

#include <array>

#include "engine/base/estimate.h"
#include "engine/game/position.h"

// The logit of a draw is a part for the position, less a part for the lead. The large network
// learns the first; for the small one it follows from how full the board is. `kinrow calibrate`
// fits these weights to self-play.

namespace kinrow {

using DrawTerms = std::array<double, 3>;

/// One, the share of the cells that are filled, and the size of the lead.
inline DrawTerms drawTermsOf(Estimate score, const Position& position) {
  const double filled = static_cast<double>(position.stoneCount()) / position.game().cellCount();
  return {1, filled, std::abs(score.logit())};
}

constexpr DrawTerms kDrawWeights{-2.32, 10.54, -0.87};

inline double drawLogitByRoom(const Game& game, int empties) {
  return kDrawWeights[0] + kDrawWeights[1] * (game.cellCount() - empties) / game.cellCount();
}

/// From an evaluator's `drawLogit`, and a search's score.
inline double drawLogitWithLead(double drawLogit, Estimate score) {
  return drawLogit + kDrawWeights[2] * std::abs(score.logit());
}

}  // namespace kinrow
