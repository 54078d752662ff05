#pragma once

#include "engine/base/random.h"
#include "engine/game/ruled_opening.h"
#include "engine/study/move_ranker.h"

namespace kinrow::study {

/// The game as far as the opening has come.
GameState stateOf(const RuledOpening& opening);

/// Takes the next step for whoever's turn it is. Before a swap it makes the position as even as it
/// can, counting on the offers that will follow; `random` varies its choice among equals.
OpeningAction chooseOpeningAction(const RuledOpening& opening, MoveRanker& ranker, Random& random);

/// The offered fifth move that is worst for Black.
Cell pickOffer(const GameState& state, const std::vector<Cell>& offers, MoveRanker& ranker);

}  // namespace kinrow::study
