#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/runtime/report.h"
#include "protocol/gomocup/stone_list.h"

/// The texts of Yixin-Board's extensions to the Gomocup protocol.
namespace kinrow::protocol::yixin {

/// What follows a command that is not supported, and has to be passed over with it.
enum class Payload : uint8_t { kNothing, kOneLine, kBlock };

/// Nothing if the command is not one that the GUI sends and Kinrow passes over.
std::optional<Payload> payloadOfUnsupported(std::string_view command);

/// The reply to `yxshowinfo`, which sets the ranges in the GUI's settings.
std::vector<std::string> describeMachine();

/// "FORBID 07080809."
std::string forbidLine(const std::vector<Cell>& cells, const Grid& grid);

/// The marks on the board, as far as `INFO show_detail` asks for them.
std::vector<std::string> boardMarks(const Report& report, const Grid& grid, int64_t detail);

/// "35", or "+M7" for a win in seven plies.
std::string formatScore(Estimate score);

}  // namespace kinrow::protocol::yixin
