#pragma once

#include "engine/base/tunable.h"

namespace kinrow {

/// Depths are in eighths of a ply, so that a move can cost a part of one.
constexpr int kPly = 8;
constexpr int kMostPlies = 120;

// Margins are in the points of an Estimate. A gap is how far a move's rating lies below the best
// one's, in the units of a prior.

KINROW_TUNABLE(kCostOfForcedMove, -2);
KINROW_TUNABLE(kCostOfThree, 3);
KINROW_TUNABLE(kCostOfDefence, 5);

KINROW_TUNABLE(kAspirationMargin, 35);
KINROW_TUNABLE(kRazorMargin, 116);
KINROW_TUNABLE(kRazorMarginPerPly, 173);
KINROW_TUNABLE(kFutilityMargin, -14);
KINROW_TUNABLE(kFutilityMarginPerPly, 65);

KINROW_TUNABLE(kMovesAlwaysTried, 3);
KINROW_TUNABLE(kMovesPerPlyTimesEight, 15);
KINROW_TUNABLE(kWidestGap, 123);
KINROW_TUNABLE(kWidestGapPerPly, 41);
KINROW_TUNABLE(kExtraGapOnPv, 80);
KINROW_TUNABLE(kExtraGapUnderThreat, 39);

/// Below this depth, only the moves that make or stop at least two leads are rated.
KINROW_TUNABLE(kDepthForQuietMoves, 16);

KINROW_TUNABLE(kReductionForLateness, 64);
KINROW_TUNABLE(kReductionForGap, 4);
KINROW_TUNABLE(kReductionAtCutNode, 8);
KINROW_TUNABLE(kReductionUnderThreat, 3);
KINROW_TUNABLE(kReductionWithoutTtMove, 4);
KINROW_TUNABLE(kReductionSparedOnPv, 8);

/// For every 256 points by which a node's value lies below its window.
KINROW_TUNABLE(kReductionForDeficit, 8);

KINROW_TUNABLE(kSingularDepth, 72);
KINROW_TUNABLE(kSingularMarginPerPly, 13);
KINROW_TUNABLE(kSingularExtension, 4);

KINROW_TUNABLE(kKillerBonus, 77);
KINROW_TUNABLE(kCounterMoveBonus, 58);
KINROW_TUNABLE(kHistoryBonus, 104);
KINROW_TUNABLE(kHistoryRate, 54);

/// Below this depth, a move is searched sooner than another thread could come and take it.
KINROW_TUNABLE(kMinSplitDepth, 24);

/// The most fours in a row that the VCF search tries.
KINROW_TUNABLE(kMostVcfFours, 12);

}  // namespace kinrow
