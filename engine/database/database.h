#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/verdict.h"
#include "engine/database/sqlite.h"
#include "engine/records/position_notes.h"

namespace kinrow::database {

struct Proof {
  Verdict verdict{};
  std::vector<Cell> line{};

  /// Whether the line's first move is proved to reach the verdict, and not just expected to.
  bool hasMove = false;

  friend bool operator==(const Proof&, const Proof&) = default;
};

struct StoredEstimate {
  Estimate score{};
  int depth = 0;
  std::vector<Cell> line{};

  /// Whether the position was searched itself, and not only as a move of an earlier one.
  bool isOwn = false;
};

/// What is kept of one position, for the side to move. Its cells are the canonical image's.
struct Entry {
  /// Only Kinrow's provers and the rules add to it.
  Proof proof{};
  std::optional<StoredEstimate> estimate{};

  /// People's words and other programs' claims.
  records::Note note{};
};

/// Whether it begins as SQLite's files do. False if it cannot be read.
bool isDatabaseFile(const std::string& path);

/// One SQLite file, which several processes may have open. An object is for one thread at a time.
/// A kill loses nothing once a method has returned. The methods throw Error.
class Database {
 public:
  static constexpr int kVersion = 1;

  enum class Mode : uint8_t { kExisting, kCreate };

  /// Refuses a file of another kind or a later version, and leaves it as it is.
  Database(const std::string& path, Mode mode);

  /// All of the work is kept or none. Within another, it is part of that.
  void transact(const std::function<void()>& work);

  /// The work sees no change that another process makes meanwhile.
  void read(const std::function<void()>& work);

  /// The key is CanonicalForm's.
  std::optional<Entry> find(const Game& game, const std::string& key);
  void store(const Game& game, const std::string& key, const Entry& entry);
  void erase(const Game& game, const std::string& key);

  /// Changes an entry, or an empty one, in one transaction.
  void update(const Game& game, const std::string& key, const std::function<void(Entry&)>& change);

  using EntryVisitor = std::function<void(const std::string& key, const Entry&)>;
  void visitEntries(const Game& game, const EntryVisitor& visit);

  /// Every game that it has held anything of.
  std::vector<Game> games();
  void addGame(const Game& game);

  /// What SQLite's own check finds wrong with the file.
  std::vector<std::string> faults();

  /// Only for other code of this folder.
  Sqlite& sqlite() { return sqlite_; }

 private:
  bool isReady();
  void within(const char* begin, const std::function<void()>& work);

  std::string path_;
  Sqlite sqlite_;
};

}  // namespace kinrow::database
