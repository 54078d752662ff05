#pragma once

#include "engine/base/tunable.h"

namespace kinrow {

/// Depths are in eighths of a ply, so that a move can cost a part of one.
constexpr int kPly = 8;
constexpr int kMostPlies = 120;

// Margins are in the points of an Estimate. A gap is how far a move's rating lies below the best
// one's, in the units of a prior.

KINROW_TUNABLE(kCostOfForcedMove, -2);
KINROW_TUNABLE(kCostOfDefence, 5);

KINROW_TUNABLE(kAspirationMargin, 40);
KINROW_TUNABLE(kRazorMargin, 120);
KINROW_TUNABLE(kRazorMarginPerPly, 110);
KINROW_TUNABLE(kFutilityMargin, 0);
KINROW_TUNABLE(kFutilityMarginPerPly, 70);

KINROW_TUNABLE(kMovesAlwaysTried, 3);
KINROW_TUNABLE(kMovesPerPlyTimesEight, 12);
KINROW_TUNABLE(kWidestGap, 120);
KINROW_TUNABLE(kWidestGapPerPly, 32);

/// Below this depth, only the moves that make or stop at least two leads are rated.
KINROW_TUNABLE(kDepthForQuietMoves, 24);

KINROW_TUNABLE(kReductionForLateness, 50);
KINROW_TUNABLE(kReductionForGap, 4);
KINROW_TUNABLE(kReductionAtCutNode, 6);
KINROW_TUNABLE(kReductionWithoutTtMove, 4);
KINROW_TUNABLE(kReductionSparedOnPv, 8);

KINROW_TUNABLE(kSingularDepth, 48);
KINROW_TUNABLE(kSingularMarginPerPly, 10);
KINROW_TUNABLE(kSingularExtension, 8);

KINROW_TUNABLE(kKillerBonus, 64);
KINROW_TUNABLE(kHistoryBonus, 48);

/// Below this depth, a move is searched sooner than another thread could come and take it.
KINROW_TUNABLE(kMinSplitDepth, 24);

/// The most fours in a row that the VCF search tries.
KINROW_TUNABLE(kMostVcfFours, 12);

}  // namespace kinrow
