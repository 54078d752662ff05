#pragma once

#include <vector>

#include "engine/game/position.h"
#include "engine/game/result.h"

/// The rules, written to be checked by eye rather than to be fast. The referee is the oracle for
/// the bitboards and the judge of matches and proofs, so it shares no code with them.
namespace kinrow::referee {

/// Whether a stone of `side` on the cell is, or would be, part of a winning run.
bool winsAt(const Position& position, Cell cell, Side side);

/// Whether Renju forbids Black to play on this cell. False in every other game.
bool isForbidden(const Position& position, Cell cell);

/// The open cells that the side to move is not forbidden, in a game that is still going on.
std::vector<Cell> legalMoves(const Position& position);

/// Judges a set-up board. Throws Error if both sides have a line.
Result judge(const Position& position);

/// Plays a move in a game that is still going on, and judges it. A forbidden move is played, and
/// loses. Throws Error, changing nothing, unless the cell is open or the move is a pass in Renju.
Result play(Position& position, Cell cell);

}  // namespace kinrow::referee
