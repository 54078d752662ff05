#pragma once

#include "engine/base/tunable.h"

namespace kinrow {

// Move ordering, tuned for the fewest nodes. A threat is an empty cell that would complete a line.
KINROW_TUNABLE(kRatingOfLiveThreat, 62);  // each one that is not above a threat of theirs
KINROW_TUNABLE(kRatingOfForcing, 13);     // a threat that must be blocked now
KINROW_TUNABLE(kRatingOfNearThreat, 39);  // one just above a playable cell
KINROW_TUNABLE(kRatingOfClaimedLine, 7);  // a line among the cells of the parity bound
KINROW_TUNABLE(kRatingOfTwo, 8);          // each line that is half mine and still open
KINROW_TUNABLE(kRatingOfTopRow, 10);      // filling a column opens no cell to the opponent
KINROW_TUNABLE(kRatingOfCentre, 7);       // each column away from the edge

/// Nearer the end than this, searching a position again is quicker than looking it up.
KINROW_TUNABLE(kFewestEmptiesInTable, 8);

/// Nearer the end than this, positions go in a table small enough for the processor's cache.
KINROW_TUNABLE(kFewestEmptiesInMainTable, 17);
KINROW_TUNABLE(kNearTableKilobytes, 512);

/// Later in the game, a position and its mirror image seldom both turn up.
KINROW_TUNABLE(kMostStonesMirrored, 12);

/// Smaller subtrees are not worth dividing between threads.
KINROW_TUNABLE(kFewestEmptiesToShare, 25);

}  // namespace kinrow
