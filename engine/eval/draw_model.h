#pragma once

#include <array>
#include <numeric>

#include "engine/base/estimate.h"
#include "engine/game/position.h"

// The network sees who stands better, but not how much room is left to win in. So the chance of a
// draw has a small model of its own, which `kinrow calibrate` fits to self-play.

namespace kinrow {

using DrawTerms = std::array<double, 3>;

/// One, the share of the cells that are filled, and the size of the lead.
inline DrawTerms drawTermsOf(Estimate score, const Position& position) {
  const double filled = static_cast<double>(position.stoneCount()) / position.game().cellCount();
  return {1, filled, std::abs(score.logit())};
}

constexpr DrawTerms kDrawWeights{-2.32, 10.54, -0.54};

/// For a game without gravity.
inline double drawChanceOf(Estimate score, const Position& position) {
  const DrawTerms terms = drawTermsOf(score, position);
  return logistic(std::inner_product(terms.begin(), terms.end(), kDrawWeights.begin(), 0.0));
}

}  // namespace kinrow
