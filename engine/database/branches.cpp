#include "engine/database/branches.h"

#include <algorithm>
#include <unordered_set>

#include "engine/game/canonical_form.h"

namespace kinrow::database {
namespace {

/// Goes on below each stored position for which `visit` returns true.
void descendStored(
    Database& database, const Position& top,
    const std::function<bool(const Position&, const std::string& key, const Entry&)>& visit) {
  for (std::vector<Position> waiting{top}; !waiting.empty();) {
    const Position position = waiting.back();
    waiting.pop_back();
    std::vector<Cell> moves = withoutTwins(position, position.openCells());
    if (position.game().isRenju() && position.passes() < 2) moves.push_back(kPass);
    for (const Cell move : moves) {
      Position next = position;
      next.place(move);
      const std::string key = CanonicalForm(next).key();
      const std::optional<Entry> entry = database.find(next.game(), key);
      if (entry && visit(next, key, *entry)) waiting.push_back(next);
    }
  }
}

void eraseWithOrphans(Database& database, const Position& top, const std::string& topKey) {
  const auto isStored = [&](const Predecessor& earlier) {
    return database.find(top.game(), CanonicalForm(earlier.position).key()).has_value();
  };
  database.erase(top.game(), topKey);
  descendStored(database, top, [&](const Position& position, const std::string& key, const Entry&) {
    if (std::ranges::any_of(predecessorsOf(position), isStored)) return false;
    database.erase(top.game(), key);
    return true;
  });
}

}  // namespace

void visitBranch(Database& database, const Position& top, const Database::EntryVisitor& visit) {
  database.read([&] {
    const std::string topKey = CanonicalForm(top).key();
    if (const std::optional<Entry> entry = database.find(top.game(), topKey)) visit(topKey, *entry);
    std::unordered_set<std::string> seen;
    descendStored(database, top, [&](const Position&, const std::string& key, const Entry& entry) {
      const bool isNew = seen.insert(key).second;
      if (isNew) visit(key, entry);
      return isNew;
    });
  });
}

void eraseBranches(Database& database, const Position& top,
                   const std::function<bool(const Entry&)>& isErased, bool looksDeeper) {
  database.transact([&] {
    std::unordered_set<std::string> spared;
    descendStored(database, top,
                  [&](const Position& position, const std::string& key, const Entry& entry) {
                    if (!isErased(entry)) return looksDeeper && spared.insert(key).second;
                    eraseWithOrphans(database, position, key);
                    return false;
                  });
  });
}

}  // namespace kinrow::database
