#pragma once

#include <string>
#include <string_view>

#include "engine/records/reading.h"

// RenLib's .pos: the number of moves, and a byte for each.
namespace kinrow::records {

/// It has no signature. The name matters only to a damaged file.
bool looksLikeBinaryPos(std::string_view bytes, std::string_view fileName);

/// Throws Error, which names the byte, for a damaged file.
void readBinaryPos(std::string_view bytes, Reading& reading);

/// Throws Error for another board than 15x15, or for set-up stones.
std::string toBinaryPos(const GameRecord& record);

}  // namespace kinrow::records
