#pragma once

#include "engine/base/tunable.h"

namespace kinrow {

/// Depths are in eighths of a ply, so that a move can cost a part of one.
constexpr int kPly = 8;
constexpr int kMostPlies = 120;

// Margins are in the points of an Estimate. A gap is how far a move's rating lies below the best
// one's, in the units of a prior. What is "for" a risk is for each logit of it.

KINROW_TUNABLE(kCostOfForcedMove, 0);
KINROW_TUNABLE(kCostOfThree, 4);
KINROW_TUNABLE(kCostOfDefence, 5);

KINROW_TUNABLE(kDepthForUpside, 8);
KINROW_TUNABLE(kDepthForDownside, 16);
KINROW_TUNABLE(kExtraDepthBelowWindow, 2);

/// With more depth than this, no risk is small enough to end the principal variation.
constexpr int kDeepestLeafOnPv = 2 * kPly;

/// From this iteration on, the next may be two plies deeper.
KINROW_TUNABLE(kPliesBeforeLongSteps, 4);

KINROW_TUNABLE(kAspirationMargin, 31);
KINROW_TUNABLE(kRazorMargin, 182);
KINROW_TUNABLE(kRazorMarginPerPly, 226);
KINROW_TUNABLE(kFutilityMargin, 15);
KINROW_TUNABLE(kFutilityMarginPerPly, 70);
KINROW_TUNABLE(kFutilityMarginUnderThreat, 95);

// In sixteenths of the distance from the window.
KINROW_TUNABLE(kFutilityDiscount, 4);
KINROW_TUNABLE(kFailLowDiscount, 4);

/// Where the search expects a cutoff, it is more often right than the value alone says.
KINROW_TUNABLE(kCutNodeBonus, 16);

KINROW_TUNABLE(kMovesAlwaysTried, 3);
KINROW_TUNABLE(kMovesPerPlyTimesEight, 15);
KINROW_TUNABLE(kExtraEighthsOfMoves, 8);
KINROW_TUNABLE(kEighthsOfMovesForUpside, 8);
KINROW_TUNABLE(kEighthsOfMovesIfLosing, 13);

KINROW_TUNABLE(kWidestGap, 100);
KINROW_TUNABLE(kWidestGapPerPly, 44);
KINROW_TUNABLE(kExtraGapForUpside, 25);
KINROW_TUNABLE(kExtraGapIfLosing, 31);
KINROW_TUNABLE(kExtraGapOnPv, 84);
KINROW_TUNABLE(kExtraGapUnderThreat, 52);

/// Below this depth, only the moves that make or stop at least two leads are rated.
KINROW_TUNABLE(kDepthForQuietMoves, 14);

/// From this depth on, a node may try more moves than a Shortlist holds.
constexpr int kDepthForAllMoves = 8 * kPly;

KINROW_TUNABLE(kReductionForLateness, 55);
KINROW_TUNABLE(kReductionForGap, 4);
KINROW_TUNABLE(kReductionAtCutNode, 7);
KINROW_TUNABLE(kReductionUnderThreat, 5);
KINROW_TUNABLE(kReductionWithoutTtMove, 7);
KINROW_TUNABLE(kReductionSparedOnPv, 6);

/// For every 256 points by which a node's value lies below its window.
KINROW_TUNABLE(kReductionForDeficit, 9);

/// For 512 such points, and for two logits less of downside.
KINROW_TUNABLE(kNodeReductionForDeficit, 12);
KINROW_TUNABLE(kNodeReductionForSafety, 8);

KINROW_TUNABLE(kSingularDepth, 62);
KINROW_TUNABLE(kSingularMarginPerPly, 14);
KINROW_TUNABLE(kSingularExtension, 6);

KINROW_TUNABLE(kKillerBonus, 60);
KINROW_TUNABLE(kRefutationBonus, 44);
KINROW_TUNABLE(kCounterMoveBonus, 62);
KINROW_TUNABLE(kHistoryBonus, 70);
KINROW_TUNABLE(kHistoryRate, 43);
KINROW_TUNABLE(kShapeHistoryBonus, 56);
KINROW_TUNABLE(kShapeHistoryRate, 128);

// The share is in sixteenths, and the rates are in 256ths.
KINROW_TUNABLE(kCorrectionShare, 13);
KINROW_TUNABLE(kCorrectionRate, 28);
KINROW_TUNABLE(kCorrectionRateOfPair, 22);
KINROW_TUNABLE(kWidestSurprise, 170);

/// Below this depth, a move is searched sooner than another thread could come and take it.
KINROW_TUNABLE(kMinSplitDepth, 24);

/// The score of a win that the threat-space search thinks likely.
KINROW_TUNABLE(kLikelyWin, 1000);

/// The most fours in a row that the VCF search tries, where K is not five.
KINROW_TUNABLE(kMostVcfFours, 12);

}  // namespace kinrow
