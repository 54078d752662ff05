#include "engine/database/importer.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/sealed_file.h"
#include "engine/database/exporter.h"
#include "engine/database/knowledge.h"
#include "engine/records/sgf_writer.h"

namespace kinrow::database {
namespace {

/// Enough for a segment of the index, and stored within seconds.
constexpr size_t kBatchBytes = 32 << 20;
constexpr size_t kOverheadBytes = 200;

std::string identityOf(const records::GameRecord& record, const std::vector<Visit>& visits) {
  std::string text = record.players[kX] + '\n' + record.players[kO] + '\n';
  text += static_cast<char>(record.result);
  for (const Visit& visit : visits) appendLittleEndian(text, visit.position, sizeof(int64_t));
  std::string identity;
  for (const char half : {'0', '1'})
    appendLittleEndian(identity, checksumOf(half + text), sizeof(uint64_t));
  return identity;
}

}  // namespace

void Importer::add(const records::GameRecord& record) {
  if (record.tree) {
    counts_.illegal += static_cast<int64_t>(
        records::visitNotes(*record.tree, std::bind_front(&Importer::addNote, this)));
    if (record.tree->isLibrary()) return;
  }
  std::vector<Visit> visits = visitsOf(record);
  games_.push_back(
      {record.game(), identityOf(record, visits), records::toSgf(record), std::move(visits)});
  bytes_ += kOverheadBytes + games_.back().sgf.size() + games_.back().visits.size() * sizeof(Visit);
  if (bytes_ >= kBatchBytes) finish();
}

void Importer::addNote(const Game& game, const std::string& key, const records::Note& note) {
  notes_.add(game, key, note);
  bytes_ += kOverheadBytes * (1 + note.labels.size()) + key.size() + note.comment.size();
  if (bytes_ >= kBatchBytes) finish();
}

void Importer::addAll(Database& other) {
  visitGames(other, std::nullopt, std::bind_front(&Importer::add, this));
  finish();
  for (const Game& game : other.games()) {
    database_.transact([&] {
      other.visitEntries(game, [&](const std::string& key, const Entry& theirs) {
        const std::optional<Entry> before = database_.find(game, key);
        Entry entry = before.value_or(Entry());
        entry.note.merge(theirs.note);
        const bool isDeeper =
            theirs.estimate && (!entry.estimate || theirs.estimate->depth > entry.estimate->depth);
        if (isDeeper) entry.estimate = theirs.estimate;
        const bool isProved = mergeProof(entry.proof, theirs.proof);
        if (before && !isDeeper && !isProved && entry.note == before->note) return;
        database_.store(game, key, entry);
        if (isProved) propagateToEarlier(database_, positionOfKey(game, key));
        ++counts_.positions;
      });
    });
  }
}

const ImportCounts& Importer::finish() {
  if (std::exchange(bytes_, 0) == 0) return counts_;
  database_.transact([&] {
    storeGames();
    storeNotes();
  });
  games_.clear();
  notes_ = {};
  return counts_;
}

void Importer::storeGames() {
  Sqlite& sqlite = database_.sqlite();
  int64_t firstId = 0;
  sqlite.run("SELECT max(id) FROM games", {},
             [&](const SqlRow& row) { firstId = row.integer(0) + 1; });

  // Taken in order, the identities touch each page of their table once.
  std::vector<int64_t> order(games_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](int64_t at) -> std::string_view { return games_[at].identity; });
  std::vector<bool> isNew(games_.size());
  for (const int64_t at : order) {
    isNew[at] = sqlite.run("INSERT OR IGNORE INTO identities VALUES(?, ?)",
                           {Blob{games_[at].identity}, firstId + at}) > 0;
  }

  std::vector<Visit> visits;
  std::optional<Game> last;
  for (int64_t at = 0; at < std::ssize(games_); ++at) {
    const auto& [game, identity, sgf, own] = games_[at];
    if (std::exchange(last, game) != game) database_.addGame(game);
    if (isNew[at]) {
      sqlite.run("INSERT INTO games VALUES(?, ?, ?)", {firstId + at, game.spec(), sgf});
      visits.insert(visits.end(), own.begin(), own.end());
    } else {
      // The longer record has the more tags and comments.
      sqlite.run(
          "UPDATE games SET sgf = ?2 WHERE length(sgf) < length(?2)"
          " AND id = (SELECT id FROM identities WHERE identity = ?1)",
          {Blob{identity}, sgf});
    }
    ++(isNew[at] ? counts_.games : counts_.repeats);
  }
  addVisits(database_, visits);
}

void Importer::storeNotes() {
  notes_.visit([&](const Game& game, const std::string& key, const records::Note& note) {
    const std::optional<Entry> before = database_.find(game, key);
    Entry entry = before.value_or(Entry());
    entry.note.merge(note);
    if (before && entry.note == before->note) return;
    database_.store(game, key, entry);
    ++counts_.positions;
  });
}

}  // namespace kinrow::database
