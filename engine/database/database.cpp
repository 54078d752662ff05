#include "engine/database/database.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/records/record_reader.h"
#include "engine/records/text_encoding.h"

namespace kinrow::database {
namespace {

/// "KINR".
constexpr int64_t kApplicationId = 0x4b494e52;

// docs/database.md describes the tables.
constexpr std::array kSchema{
    "PRAGMA application_id = 0x4b494e52",
    "PRAGMA user_version = 1",
    "CREATE TABLE rules(game TEXT PRIMARY KEY) WITHOUT ROWID, STRICT",
    "CREATE TABLE games(id INTEGER PRIMARY KEY, game TEXT NOT NULL, sgf TEXT NOT NULL) STRICT",
    "CREATE TABLE identities(identity BLOB PRIMARY KEY, id INTEGER NOT NULL) WITHOUT ROWID, STRICT",
    "CREATE TABLE segments(id INTEGER PRIMARY KEY, size INTEGER NOT NULL) STRICT",
    "CREATE TABLE played(segment INTEGER, position INTEGER, move INTEGER, games INTEGER,"
    " x_wins INTEGER, o_wins INTEGER, draws INTEGER, PRIMARY KEY(segment, position, move))"
    " WITHOUT ROWID, STRICT",
    "CREATE TABLE positions(game TEXT, key BLOB,"
    " at_least INTEGER, at_most INTEGER, plies INTEGER, is_exact INTEGER, proof_line BLOB,"
    " has_move INTEGER,"
    " score INTEGER, draw_chance REAL, depth INTEGER, line BLOB, is_own INTEGER,"
    " claim TEXT, comment TEXT, labels BLOB, PRIMARY KEY(game, key)) WITHOUT ROWID, STRICT",
};

enum EntryColumn : uint8_t {
  kKeyColumn = 1,
  kAtLeastColumn,
  kAtMostColumn,
  kPliesColumn,
  kIsExactColumn,
  kProofLineColumn,
  kHasMoveColumn,
  kScoreColumn,
  kDrawChanceColumn,
  kDepthColumn,
  kLineColumn,
  kIsOwnColumn,
  kClaimColumn,
  kCommentColumn,
  kLabelsColumn,
};

/// SQLite would take a file of one byte for an empty database, and write over it.
const std::string& checkedPath(const std::string& path, Database::Mode mode) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(toPath(path), ignored);
  if (path.empty() || (exists(status) && !is_regular_file(status)))
    throw Error("a database needs the name of a file, not " + quotePath(path));
  if (!exists(status) && mode == Database::Mode::kExisting)
    throw Error("there is no database " + quotePath(path) + "; kinrow db import makes one");
  if (exists(status) && std::filesystem::file_size(toPath(path), ignored) == 1)
    throw Error(quotePath(path) + " is not a Kinrow database");
  return path;
}

void appendCell(std::string& bytes, Cell cell) {
  bytes += {static_cast<char>(cell.column), static_cast<char>(cell.row)};
}

Cell storedCell(std::string_view bytes) {
  return {static_cast<int8_t>(bytes[0]), static_cast<int8_t>(bytes[1])};
}

std::string packLine(const std::vector<Cell>& line) {
  std::string bytes;
  for (const Cell move : line) appendCell(bytes, move);
  return bytes;
}

std::vector<Cell> unpackLine(std::string_view bytes, const Game& game) {
  std::vector<Cell> line;
  for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
    const Cell move = storedCell(bytes);
    if (move != kPass && !game.contains(move)) break;
    line.push_back(move);
  }
  return line;
}

/// Each label is its cell, its text and a zero byte.
records::Note noteOfRow(const SqlRow& row, const Game& game) {
  const auto textOf = [](std::string_view bytes) {
    return isUtf8(bytes) ? records::printableText(bytes) : records::readableText(bytes);
  };
  records::Note note{records::Claim::parse(row.bytes(kClaimColumn)),
                     textOf(row.bytes(kCommentColumn))};
  for (std::string_view rest = row.bytes(kLabelsColumn); rest.size() > 2;) {
    const size_t end = std::min(rest.find('\0', 2), rest.size() - 1);
    if (game.contains(storedCell(rest)))
      note.labels[storedCell(rest)] = textOf(rest.substr(2, end - 2));
    rest.remove_prefix(end + 1);
  }
  return note;
}

Entry entryOfRow(const SqlRow& row, const Game& game) {
  const auto within = [&](int column, int min, int max) {
    return static_cast<int>(std::clamp<int64_t>(row.integer(column), min, max));
  };
  Entry entry{.note = noteOfRow(row, game)};
  if (!row.isNull(kAtLeastColumn)) {
    Verdict& verdict = entry.proof.verdict;
    verdict.atLeast = static_cast<Outcome>(within(kAtLeastColumn, -1, 1));
    verdict.atMost =
        static_cast<Outcome>(within(kAtMostColumn, static_cast<int>(verdict.atLeast), 1));
    if (!row.isNull(kPliesColumn)) verdict.withinPlies = within(kPliesColumn, 0, 2 * kMaxCells);
    verdict.exactDistance = verdict.withinPlies && row.integer(kIsExactColumn) != 0;
    entry.proof.line = unpackLine(row.bytes(kProofLineColumn), game);
    entry.proof.hasMove = !entry.proof.line.empty() && row.integer(kHasMoveColumn) != 0;
  }
  if (!row.isNull(kScoreColumn)) {
    entry.estimate = {{within(kScoreColumn, -Estimate::kWin, Estimate::kWin),
                       std::clamp(row.real(kDrawChanceColumn), 0.0, 1.0)},
                      within(kDepthColumn, 0, kMaxCells),
                      unpackLine(row.bytes(kLineColumn), game),
                      row.integer(kIsOwnColumn) != 0};
  }
  return entry;
}

}  // namespace

bool isDatabaseFile(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(toPath(path), ignored)) return false;
  std::string head(records::kSqliteMagic.size(), '\0');
  std::ifstream(toPath(path), std::ios::binary).read(head.data(), std::ssize(head));
  return head == records::kSqliteMagic;
}

Database::Database(const std::string& path, Mode mode)
    : path_(path), sqlite_(checkedPath(path, mode), mode == Mode::kCreate) {
  if (!isReady()) {
    sqlite_.useWriteAheadLog();
    transact([&] {
      // Another process may have made it meanwhile.
      if (isReady()) return;
      for (const char* const statement : kSchema) sqlite_.run(statement);
    });
  }
  // With a write-ahead log this survives any kill; a power cut may undo the last changes.
  sqlite_.run("PRAGMA synchronous = NORMAL");
  sqlite_.run("PRAGMA cache_size = -32768");
}

/// False for an empty file.
bool Database::isReady() {
  int64_t application = 0;
  int64_t version = 0;
  int64_t tables = 0;
  read([&] {
    sqlite_.run("SELECT count(*) FROM sqlite_schema", {},
                [&](const SqlRow& row) { tables = row.integer(0); });
    sqlite_.run("PRAGMA application_id", {},
                [&](const SqlRow& row) { application = row.integer(0); });
    sqlite_.run("PRAGMA user_version", {}, [&](const SqlRow& row) { version = row.integer(0); });
  });
  if (application == 0 && tables == 0) return false;
  if (application != kApplicationId) throw Error(quotePath(path_) + " is not a Kinrow database");
  if (version != kVersion) {
    throw Error(fmt::format("the database {} has version {}, and this Kinrow reads version {}",
                            quotePath(path_), version, kVersion));
  }
  return true;
}

void Database::transact(const std::function<void()>& work) {
  within("BEGIN IMMEDIATE", work);
}

void Database::read(const std::function<void()>& work) {
  within("BEGIN", work);
}

void Database::within(const char* begin, const std::function<void()>& work) {
  if (sqlite_.isInTransaction()) return work();
  sqlite_.run(begin);
  try {
    work();
    sqlite_.run("COMMIT");
  } catch (...) {
    if (sqlite_.isInTransaction()) sqlite_.run("ROLLBACK");
    throw;
  }
}

std::optional<Entry> Database::find(const Game& game, const std::string& key) {
  std::optional<Entry> entry;
  sqlite_.run("SELECT * FROM positions WHERE game = ? AND key = ?", {game.spec(), Blob{key}},
              [&](const SqlRow& row) { entry = entryOfRow(row, game); });
  return entry;
}

void Database::store(const Game& game, const std::string& key, const Entry& entry) {
  const auto numberIf = [](bool isThere, int64_t number) {
    return isThere ? SqlValue(number) : SqlValue();
  };
  const Verdict& verdict = entry.proof.verdict;
  const bool isProved = verdict != Verdict();
  const bool isRated = entry.estimate.has_value();
  const StoredEstimate estimate = entry.estimate.value_or(StoredEstimate());
  std::string labels;
  for (const auto& [cell, text] : entry.note.labels) {
    appendCell(labels, cell);
    labels.append(text) += '\0';
  }
  transact([&] {
    addGame(game);
    sqlite_.run(
        "REPLACE INTO positions VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {game.spec(), Blob{key}, numberIf(isProved, static_cast<int>(verdict.atLeast)),
         numberIf(isProved, static_cast<int>(verdict.atMost)),
         numberIf(verdict.withinPlies.has_value(), verdict.withinPlies.value_or(0)),
         numberIf(isProved, verdict.exactDistance ? 1 : 0), Blob{packLine(entry.proof.line)},
         numberIf(isProved, entry.proof.hasMove ? 1 : 0), numberIf(isRated, estimate.score.points),
         isRated ? SqlValue(estimate.score.drawChance) : SqlValue(),
         numberIf(isRated, estimate.depth), Blob{packLine(estimate.line)},
         numberIf(isRated, estimate.isOwn ? 1 : 0),
         entry.note.claim ? entry.note.claim->text() : "", entry.note.comment, Blob{labels}});
  });
}

void Database::erase(const Game& game, const std::string& key) {
  sqlite_.run("DELETE FROM positions WHERE game = ? AND key = ?", {game.spec(), Blob{key}});
}

void Database::update(const Game& game, const std::string& key,
                      const std::function<void(Entry&)>& change) {
  transact([&] {
    Entry entry = find(game, key).value_or(Entry());
    change(entry);
    store(game, key, entry);
  });
}

void Database::visitEntries(const Game& game, const EntryVisitor& visit) {
  sqlite_.run("SELECT * FROM positions WHERE game = ?", {game.spec()}, [&](const SqlRow& row) {
    visit(std::string(row.bytes(kKeyColumn)), entryOfRow(row, game));
  });
}

std::vector<Game> Database::games() {
  std::vector<Game> games;
  sqlite_.run("SELECT game FROM rules", {},
              [&](const SqlRow& row) { games.push_back(Game::parse(row.bytes(0))); });
  return games;
}

void Database::addGame(const Game& game) {
  sqlite_.run("INSERT OR IGNORE INTO rules VALUES(?)", {game.spec()});
}

std::vector<std::string> Database::faults() {
  std::vector<std::string> faults;
  sqlite_.run("PRAGMA integrity_check", {}, [&](const SqlRow& row) {
    if (row.bytes(0) != "ok") faults.push_back(records::readableName(row.bytes(0)));
  });
  return faults;
}

}  // namespace kinrow::database
