#pragma once

#include "engine/database/game_index.h"
#include "engine/database/knowledge.h"
#include "engine/records/record_reader.h"

namespace kinrow::database {

struct ExploredMove {
  Line line;
  int depth = 0;

  /// The other moves that lead to the same position, mirrored or rotated.
  std::vector<Cell> twins{};

  /// The games that played it, or a twin, here.
  Tally tally{};
  std::string label{};

  /// Those of the position that it leads to.
  std::optional<records::Claim> claim{};
  std::string comment{};
};

/// All that a database knows of a position, on the board as it was given.
struct Exploration {
  Tally tally;
  Verdict verdict;
  std::optional<StoredEstimate> estimate;
  std::optional<records::Claim> claim;
  std::string comment;

  /// Each move that is stored, played, labelled or wins at once, without twins: the most played
  /// first, and then the best.
  std::vector<ExploredMove> moves;
};

Exploration explore(Database& database, const GameState& state);

/// Reads a position. Without a game, it is the one of the database's games that it fits. Throws
/// Error if it fits several.
GameState parseStoredPosition(Database& database, std::string_view text,
                              records::ReadSettings settings);

}  // namespace kinrow::database
