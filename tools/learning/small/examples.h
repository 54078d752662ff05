#pragma once

#include <vector>

#include "engine/board/pattern_board.h"
#include "engine/eval/small/small_weights.h"
#include "tools/learning/targets.h"

namespace kinrow::small {

/// One position as the network sees it, and what it should say. The mover's shapes are the low
/// ones.
struct Example {
  struct Move {
    CellShapes shapes;
    std::array<uint8_t, 2> offsetKinds;
  };

  Side side = kX;

  /// The share of the point that the mover can expect.
  float target = 0;
  std::vector<CellShapes> activeCells;

  /// The best first. None if there is nothing to learn about the move.
  std::vector<Move> moves;
};

/// The positions of a game at which a search would use the network.
void addExamples(PatternBoard& board, const SampleGame& game, std::vector<Example>& examples);

}  // namespace kinrow::small
