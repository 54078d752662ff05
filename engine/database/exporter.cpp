#include "engine/database/exporter.h"

#include "engine/base/error.h"
#include "engine/records/tree_replay.h"
#include "engine/runtime/report.h"

namespace kinrow::database {

void visitGames(Database& database, const std::optional<Game>& only, const GameVisitor& visit) {
  const records::RecordVisitor visitor{visit, [](const records::BadRecord& bad) {
                                         throw Error("a stored game is damaged: " + bad.cause);
                                       }};
  database.sqlite().run(
      "SELECT sgf FROM games WHERE ?1 IN ('', game) ORDER BY id", {only ? only->spec() : ""},
      [&](const SqlRow& row) { records::readRecords(row.bytes(0), {}, visitor); });
}

std::optional<records::Claim> claimOf(const Entry& entry) {
  using records::Claim;
  const Verdict& verdict = entry.proof.verdict;
  const int depth = entry.estimate ? entry.estimate->depth : 0;
  if (verdict.isKnown()) {
    const char mark = verdict.isDraw() ? 'd' : verdict.isWin() ? 'l' : 'w';
    return Claim{mark, pointsOf(verdict).points, depth, Claim::kExact};
  }
  const std::optional<Claim>& claim = entry.note.claim;
  if (!entry.estimate || (claim && claim->mark != 0)) return claim;
  return Claim{'\0', entry.estimate->score.points, depth, Claim::kExact};
}

void exportRecords(Database& database, const std::optional<Game>& only, std::string_view format,
                   const GameVisitor& visit) {
  database.read([&] {
    visitGames(database, only, visit);
    if (format != "sgf" && format != "lib" && format != "db") return;
    for (const Game& game : only ? std::vector{*only} : database.games()) {
      records::Notebook notes;
      database.visitEntries(game, [&](const std::string& key, const Entry& entry) {
        notes.add(game, key, {claimOf(entry), entry.note.comment, entry.note.labels});
      });
      notes.visitTrees(
          [&](records::GameTree tree) { visit(records::recordOfTree(std::move(tree))); });
    }
  });
}

}  // namespace kinrow::database
