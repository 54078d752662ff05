#pragma once

#include <vector>

#include "engine/base/random.h"
#include "engine/board/game_state.h"
#include "engine/runtime/report.h"

/// In Swap2 one player lays three stones and the other picks a colour, so the first wants a
/// position that is as even as can be.
namespace kinrow::protocol::swap2 {

/// Two stones, and the cells among which a search is to find the third.
struct Draft {
  GameState state;
  std::vector<Cell> candidates;
};

Draft draftOpening(const Game& game, Random& random);

/// The move whose value is nearest to even.
Cell mostEvenMove(const Report& report);

/// Whether the side that is not to move is the one to take.
bool prefersToSwap(const Report& report);

}  // namespace kinrow::protocol::swap2
