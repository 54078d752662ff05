#pragma once

#include <memory>

#include "engine/database/database.h"
#include "engine/json/dispatch.h"

// The operations on the database that a request's `db` names.
namespace kinrow::json {

/// Null if the request names none. A missing file is made.
std::unique_ptr<database::Database> databaseOf(const Request& request);

/// What the database knows of `position`.
Json explorePosition(database::Database& database, const Request& request);

Json queryDatabaseShow(const Request& request, std::string_view);
Json queryDatabaseImport(const Request& request, std::string_view bytes);
Json queryDatabaseExport(const Request& request, std::string_view);

/// Replaces the position's comment, and answers as queryDatabaseShow.
Json queryDatabaseComment(const Request& request, std::string_view);

/// Does up to `count` searches of `lines` moves each, and answers as queryDatabaseShow.
Json deepenPosition(Engine& engine, const Request& request, const Watch& watch);

}  // namespace kinrow::json
