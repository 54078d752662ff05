#pragma once

#include "engine/base/tunable.h"

namespace kinrow {

// Move ordering, tuned for the fewest nodes. A threat is an empty cell that would complete a line.
KINROW_TUNABLE(kPromiseOfLiveThreat, 46);      // each one that is not above a threat of theirs
KINROW_TUNABLE(kPromiseOfForcing, 47);         // a threat that must be blocked now
KINROW_TUNABLE(kPromiseOfNearThreat, 55);      // one just above a playable cell
KINROW_TUNABLE(kPromiseOfParityThreat, 20);    // one on a row that falls to me as columns fill
KINROW_TUNABLE(kPromiseOfStackedThreats, 30);  // one on top of another
KINROW_TUNABLE(kPromiseOfClaimedLine, 10);     // a line among the cells of the parity bound
KINROW_TUNABLE(kPromiseOfTwo, 15);             // each line that is half mine and still open
KINROW_TUNABLE(kPromiseOfTopRow, 8);           // filling a column opens no cell to the opponent
KINROW_TUNABLE(kPromiseOfCentre, 3);           // each column away from the edge
KINROW_TUNABLE(kPromiseOfPastSuccess, 20);     // the move met a lower threshold before
KINROW_TUNABLE(kCostOfTheirNearThreat, 8);

/// Nearer the end than this, searching a position again is quicker than looking it up.
KINROW_TUNABLE(kFewestEmptiesInTable, 8);

/// Nearer the end than this, positions go in a table small enough for the processor's cache.
KINROW_TUNABLE(kFewestEmptiesInMainTable, 17);
KINROW_TUNABLE(kNearTableKilobytes, 512);

/// Later in the game, a position and its mirror image seldom both turn up.
KINROW_TUNABLE(kMostStonesMirrored, 12);

/// Smaller subtrees are not worth dividing between threads.
KINROW_TUNABLE(kFewestEmptiesToShare, 22);

KINROW_TUNABLE(kForcedUsesTable, 0);

}  // namespace kinrow
