#pragma once

#include <string_view>

#include "engine/records/record_reader.h"

// Single lines of pairs, for files that hold other lines too.

namespace kinrow::records {

/// Whether each word is two numbers with a comma between them, as in `7,7 6,6`.
bool isEachWordAPair(std::string_view line);

/// Whether this line makes all the pairs of its file offsets from the centre.
bool showsOffsets(std::string_view line);

/// Throws Error, also for a line that has two readings where `settings.pairs` picks neither.
GameRecord readPairLine(std::string_view line, const ReadSettings& settings);

}  // namespace kinrow::records
