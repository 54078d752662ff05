#pragma once

#include <string>
#include <vector>

#include "engine/database/explorer.h"
#include "protocol/gomocup/stone_list.h"

/// A database's content as Yixin-Board is told it, after `MESSAGE DATABASE `.
namespace kinrow::protocol::yixin {

/// A line for each known move and each of its twins. The original GUI shows one character a cell.
std::vector<std::string> cellLines(const database::Exploration& found, const Grid& grid,
                                   bool isFork);

/// "ONE 119 -29991 20 3 w10".
std::string recordLine(const std::optional<database::Entry>& entry);

/// `TEXT "..."`, which may span lines.
std::string commentLines(std::string_view comment);

}  // namespace kinrow::protocol::yixin
