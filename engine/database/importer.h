#pragma once

#include <optional>

#include "engine/database/game_index.h"

namespace kinrow::database {

struct ImportCounts {
  int64_t games = 0;

  /// Games that were there already.
  int64_t repeats = 0;

  /// Positions of analysis that are new, or have more to say.
  int64_t positions = 0;

  /// Variations that were left at an illegal move.
  int64_t illegal = 0;
};

/// Adds games and analysis in batches, each of which is kept whole or not at all. Adding a file
/// again adds only what is missing, so that finishes an import that was cut short.
class Importer {
 public:
  explicit Importer(Database& database) : database_(database) {}

  /// A game is the same as another if their moves, in any reflection, their players and their
  /// results are. Of a library, only the analysis counts.
  void add(const records::GameRecord& record);
  void addNote(const Game& game, const std::string& key, const records::Note& note);

  /// All that another database holds.
  void addAll(Database& other);

  /// Stores what is still waiting.
  const ImportCounts& finish();

 private:
  struct WaitingGame {
    Game game;
    std::string identity;
    std::string sgf;
    std::vector<Visit> visits;
  };

  void storeGames();
  void storeNotes();

  Database& database_;
  ImportCounts counts_;
  std::vector<WaitingGame> games_;
  records::Notebook notes_;

  /// Of what is waiting, roughly.
  size_t bytes_ = 0;
};

}  // namespace kinrow::database
