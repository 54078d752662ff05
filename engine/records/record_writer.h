#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/records/game_record.h"

namespace kinrow::records {

inline const std::vector<std::string_view> kWrittenFormats{"moves", "fen", "sgf",
                                                           "psq",   "pgn", "svg"};

/// One game in one of kWrittenFormats, with a last line end. Throws Error for another format, or
/// for a game that the format cannot hold.
std::string writeRecord(const GameRecord& record, std::string_view format);

}  // namespace kinrow::records
