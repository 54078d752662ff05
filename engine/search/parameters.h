#pragma once

#include "engine/base/tunable.h"

namespace kinrow {

/// Depths are in eighths of a ply, so that a move can cost a part of one.
constexpr int kPly = 8;
constexpr int kMostPlies = 120;

// Margins are in the points of an Estimate. A gap is how far a move's rating lies below the best
// one's, in the units of a prior. What is "for" a risk is for each logit of it.

KINROW_TUNABLE(kCostOfForcedMove, -1);
KINROW_TUNABLE(kCostOfThree, 3);
KINROW_TUNABLE(kCostOfDefence, 5);

KINROW_TUNABLE(kDepthForUpside, 8);
KINROW_TUNABLE(kDepthForDownside, 14);
KINROW_TUNABLE(kExtraDepthBelowWindow, 3);

/// With more depth than this, no risk is small enough to end the principal variation.
constexpr int kDeepestLeafOnPv = 2 * kPly;

KINROW_TUNABLE(kAspirationMargin, 35);
KINROW_TUNABLE(kRazorMargin, 160);
KINROW_TUNABLE(kRazorMarginPerPly, 190);
KINROW_TUNABLE(kFutilityMargin, -14);
KINROW_TUNABLE(kFutilityMarginPerPly, 71);
KINROW_TUNABLE(kFutilityMarginUnderThreat, 82);

KINROW_TUNABLE(kMovesAlwaysTried, 3);
KINROW_TUNABLE(kMovesPerPlyTimesEight, 14);
KINROW_TUNABLE(kExtraEighthsOfMoves, 3);
KINROW_TUNABLE(kEighthsOfMovesForUpside, 8);
KINROW_TUNABLE(kEighthsOfMovesIfLosing, 9);

KINROW_TUNABLE(kWidestGap, 105);
KINROW_TUNABLE(kWidestGapPerPly, 43);
KINROW_TUNABLE(kExtraGapForUpside, 18);
KINROW_TUNABLE(kExtraGapIfLosing, 25);
KINROW_TUNABLE(kExtraGapOnPv, 80);
KINROW_TUNABLE(kExtraGapUnderThreat, 50);

/// Below this depth, only the moves that make or stop at least two leads are rated.
KINROW_TUNABLE(kDepthForQuietMoves, 16);

KINROW_TUNABLE(kReductionForLateness, 58);
KINROW_TUNABLE(kReductionForGap, 4);
KINROW_TUNABLE(kReductionAtCutNode, 7);
KINROW_TUNABLE(kReductionUnderThreat, 4);
KINROW_TUNABLE(kReductionWithoutTtMove, 4);
KINROW_TUNABLE(kReductionSparedOnPv, 8);

/// For every 256 points by which a node's value lies below its window.
KINROW_TUNABLE(kReductionForDeficit, 9);

/// For 512 such points, and for two logits less of downside.
KINROW_TUNABLE(kNodeReductionForDeficit, 9);
KINROW_TUNABLE(kNodeReductionForSafety, 8);

KINROW_TUNABLE(kSingularDepth, 72);
KINROW_TUNABLE(kSingularMarginPerPly, 13);
KINROW_TUNABLE(kSingularExtension, 4);

KINROW_TUNABLE(kKillerBonus, 86);
KINROW_TUNABLE(kCounterMoveBonus, 64);
KINROW_TUNABLE(kHistoryBonus, 84);
KINROW_TUNABLE(kHistoryRate, 54);

/// Below this depth, a move is searched sooner than another thread could come and take it.
KINROW_TUNABLE(kMinSplitDepth, 24);

/// The most fours in a row that the VCF search tries.
KINROW_TUNABLE(kMostVcfFours, 12);

}  // namespace kinrow
