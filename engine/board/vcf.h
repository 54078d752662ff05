#pragma once

#include "engine/board/situation.h"

namespace kinrow {

struct VcfResult {
  /// kWon, with the first four, if there is a VCF.
  Situation situation;

  int nodes = 0;
};

/// VCF, victory by continuous fours, for the side to move. It follows only fours that lead
/// somewhere, so it is quick but not complete. Nobody may have a five to make. It knows no fouls,
/// as Renju has the ThreatSpaceSearch.
VcfResult searchVcf(PatternBoard& board, int mostFours);

}  // namespace kinrow
