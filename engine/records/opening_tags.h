#pragma once

#include <span>
#include <string_view>

#include "engine/game/ruled_opening.h"
#include "engine/records/game_record.h"

// What tournament records say of a game's opening, as tags on its main line.
namespace kinrow::records {

/// The players exchanged colours once this many stones lay on the board.
void markSwap(GameTree& tree, size_t stones);

/// Reads a letter for each chance to swap, where `R` or `+` is a swap: one for the third stone, two
/// for the third and the fourth, and more for each from the first.
void markSwaps(GameTree& tree, std::string_view letters);

/// Leaves out the offer that was played. In a game that ended before it, the last node has them.
void markOffers(GameTree& tree, std::span<const Cell> offers);

/// Gives a game that has no tree one with the opening's rule, swaps and offers.
void addOpeningTags(GameRecord& record, const RuledOpening& opening);

}  // namespace kinrow::records
