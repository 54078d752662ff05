#pragma once

#include <functional>

#include "engine/database/database.h"
#include "engine/game/position.h"

// The stored positions that stored moves lead to from a position.
namespace kinrow::database {

/// Visits the position itself, if it is stored, and each below it once.
void visitBranch(Database& database, const Position& top, const Database::EntryVisitor& visit);

/// Erases each next position that `isErased` picks, with all that only it leads to. With
/// `looksDeeper`, it does the same below those that it spares. Games are left as they are.
void eraseBranches(Database& database, const Position& top,
                   const std::function<bool(const Entry&)>& isErased, bool looksDeeper);

}  // namespace kinrow::database
