#pragma once

#include <algorithm>
#include <cmath>

#include "engine/base/estimate.h"
#include "engine/base/tunable.h"

// Guesses that steer the deep solver, in nodes. Nothing here can make a proof wrong.

namespace kinrow::deep {

/// What a proof is expected to take if the search sees no end, at 1500 points; and the points that
/// divide that by e.
KINROW_TUNABLE(kCostOfClearLead, 100'000);
KINROW_TUNABLE(kPointsPerCostFactor, 170);

/// The same if it sees the end, and the plies that multiply that by e.
KINROW_TUNABLE(kCostOfClaimedWin, 5000);
KINROW_TUNABLE(kPliesPerCostFactor, 10);

/// Choosing a move gets this part of what proving it is expected to take.
KINROW_TUNABLE(kCostPerEffort, 64);
KINROW_TUNABLE(kLeastEffort, 1000);
KINROW_TUNABLE(kMostEffort, 4'000'000);

/// The VCT search's nodes, as a percentage of the adviser's.
KINROW_TUNABLE(kThreatEffortPercent, 100);

/// The most that the VCT search gets for a win after a pass.
KINROW_TUNABLE(kMostEffortOnPass, 50'000);

/// How much dearer than expected an attempt may get before another move is looked at.
KINROW_TUNABLE(kPatience, 16);

/// How much better than the one in hand another attempt or reply must look.
KINROW_TUNABLE(kLoyalty, 4);

/// A reply that is nearly beaten is finished in any case.
KINROW_TUNABLE(kCostToFinish, 2'000'000);

constexpr double kHopeless = 1e18;

inline double costOf(int points) {
  const int plies = Estimate{points}.matePlies().value_or(0);
  if (plies > 0) return kCostOfClaimedWin * std::exp(std::min<double>(plies, 40) / kPliesPerCostFactor);
  const double lead = (std::min(points, 1500) - 1500.0) / kPointsPerCostFactor;
  return std::min(kCostOfClearLead * std::exp(-lead), kHopeless);
}

inline uint32_t effortFor(int points) {
  return static_cast<uint32_t>(
      std::clamp<double>(costOf(points) / kCostPerEffort, kLeastEffort, kMostEffort));
}

}  // namespace kinrow::deep
