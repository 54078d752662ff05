#pragma once

#include "engine/board/rated_move.h"
#include "engine/board/situation.h"

namespace kinrow {

/// How many of the quiet moves to consider.
enum class Breadth : uint8_t {
  kSharp,  ///< those that make or stop at least two leads
  kAll,    ///< all those near a stone
};

/// Lists, without ratings, the legal moves that are worth considering in a game without gravity
/// that is neither decided nor forced. Returns the breadth that it has used.
Breadth listCandidates(PatternBoard& board, Situation situation, Breadth breadth, MoveList& moves);

}  // namespace kinrow
