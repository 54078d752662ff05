#pragma once

#include <optional>
#include <string>

#include "engine/database/importer.h"

/// The files that Yixin-Board has a database read and write. Each function throws Error, and none
/// replaces a file that it did not write itself.
namespace kinrow::protocol::yixin {

/// Any record file, another database, or a table of writeTable's. `game` is for a file that names
/// none.
database::ImportCounts importFile(database::Database& database, const std::string& path,
                                  const std::optional<Game>& game);

/// CSV with a row for each position of the game, or of all games.
void writeTable(database::Database& database, const std::string& path,
                const std::optional<Game>& game);

/// A move list for each variation.
void writeVariations(database::Database& database, const std::string& path, const Game& game);

/// The position and all that follows it, in Yixin's own format.
void writeBranch(database::Database& database, const std::string& path, const Position& top);

}  // namespace kinrow::protocol::yixin
