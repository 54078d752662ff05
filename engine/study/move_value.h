#pragma once

#include <string>

#include "engine/records/position_notes.h"
#include "engine/runtime/report.h"

// What a move is worth, in the terms that people are shown.
namespace kinrow::study {

/// The mover's share of the point, from 0 to 1: exact where proved, and within any proved bounds.
double winProbabilityOf(const Line& line);

/// For an estimate: from "1%" to "99%".
std::string percentText(const Line& line);

/// "win in 3", "draw" or "63%". A distance is in plies.
std::string briefValue(const Line& line);

/// "W3", "L2", "=" or "63%": at most four characters, for a cell.
std::string abbreviateValue(const Line& line);

/// "win", "loss", "draw" or "unknown": what another program says of a position, for the side that
/// has just moved or for the side to move.
std::string_view claimedResult(const records::Claim& claim, bool forLastMover);

}  // namespace kinrow::study
