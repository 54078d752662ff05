#pragma once

#include <functional>
#include <optional>

#include "engine/database/database.h"
#include "engine/records/game_record.h"

// A database's content as records. `only` picks one game's; nothing means all.
namespace kinrow::database {

using GameVisitor = std::function<void(const records::GameRecord&)>;

/// In the order in which they were added.
void visitGames(Database& database, const std::optional<Game>& only, const GameVisitor& visit);

/// The entry's value as another program would hold it: the proof, else a claim that has a mark,
/// else the estimate.
std::optional<records::Claim> claimOf(const Entry& entry);

/// The games; and then, if the format can hold that, the analysis as a library for each game.
void exportRecords(Database& database, const std::optional<Game>& only, std::string_view format,
                   const GameVisitor& visit);

}  // namespace kinrow::database
