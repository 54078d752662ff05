#pragma once

#include <algorithm>
#include <cmath>

#include "engine/base/estimate.h"
#include "engine/base/tunable.h"

// Guesses that steer the deep solver, in nodes. Nothing here can make a proof wrong.

namespace kinrow::deep {

/// What a proof is expected to take: the least, and what is added at 1200 points if the search sees
/// no end. So many points more divide that by e.
KINROW_TUNABLE(kLeastCost, 4000);
KINROW_TUNABLE(kCostOfClearLead, 15'000);
KINROW_TUNABLE(kPointsPerCostFactor, 80);

/// If it sees the end, the plies that multiply the least cost by e.
KINROW_TUNABLE(kPliesPerCostFactor, 10);

/// Choosing a move gets this part of what proving it is expected to take.
KINROW_TUNABLE(kCostPerEffort, 64);
KINROW_TUNABLE(kLeastEffort, 400);
KINROW_TUNABLE(kMostEffort, 4'000'000);

/// A position that has not gained these points on its parent gets this share of the parent's
/// effort.
KINROW_TUNABLE(kProgress, 50);
KINROW_TUNABLE(kHeritagePercent, 50);

/// A move is chosen again, with four times the effort, once its proof has taken this many times
/// that.
KINROW_TUNABLE(kWorkPerReview, 100);

/// The VCT search's nodes, as a percentage of the adviser's.
KINROW_TUNABLE(kThreatEffortPercent, 150);

/// The most that the VCT search gets for a win after a pass.
KINROW_TUNABLE(kMostEffortOnPass, 50'000);

/// What a second move is expected to take, as a percentage of its cost. A third takes four times
/// that, a fourth nine times, and so on.
KINROW_TUNABLE(kPatience, 100);

/// How much better than the one in hand another attempt or reply must look.
KINROW_TUNABLE(kLoyalty, 3);

/// Each move of the attacker raises the cost, so that a line that makes no progress is given up.
KINROW_TUNABLE(kGrowthPercent, 120);

/// An attempt that the search rates this much lower must look e times cheaper.
KINROW_TUNABLE(kPointsPerDistrust, 80);

/// A reply that is nearly beaten is finished in any case.
KINROW_TUNABLE(kCostToFinish, 2'000'000);

constexpr double kHopeless = 1e18;

inline double costOf(int points) {
  const int plies = Estimate{points}.matePlies().value_or(0);
  if (plies > 0) return kLeastCost * std::exp(std::min<double>(plies, 40) / kPliesPerCostFactor);
  const double lead = (std::max(points, -1000) - 1200.0) / kPointsPerCostFactor;
  return kLeastCost + kCostOfClearLead * std::exp(-lead);
}

/// A sum over an attempt's replies is of rough guesses, so the search that rated the move keeps a
/// say. Only the ratio between attempts matters.
inline double distrustOf(int points) {
  return std::exp(std::clamp(points, 0, 1400) / -static_cast<double>(kPointsPerDistrust));
}

inline uint32_t effortFor(int points) {
  return static_cast<uint32_t>(
      std::clamp<double>(costOf(points) / kCostPerEffort, kLeastEffort, kMostEffort));
}

}  // namespace kinrow::deep
