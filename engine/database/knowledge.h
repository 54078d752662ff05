#pragma once

#include <optional>
#include <vector>

#include "engine/board/game_state.h"
#include "engine/database/database.h"
#include "engine/game/canonical_form.h"
#include "engine/runtime/report.h"

// What follows for a position from its own entry and those of its moves; and adding to that.
namespace kinrow::database {

struct KnownMove {
  /// For the side that plays it. It has no value unless an entry or the rules give one.
  Line line;

  /// Of the estimate.
  int depth = 0;

  /// That of the position which it leads to.
  std::optional<Entry> entry{};
};

/// Unlike an Entry, it has its lines on the board as given.
struct Knowledge {
  Knowledge(Database& database, const GameState& state);

  CanonicalForm form;
  std::optional<Entry> entry;

  /// Every legal move, and last Renju's pass.
  std::vector<KnownMove> moves;

  /// The stored one, or what the moves' verdicts prove if that is more.
  Proof proof;
  std::optional<StoredEstimate> estimate;
};

/// Whether the first is the better move: by what is proved, and then by the score.
bool isBetter(const Line& a, const Line& b);

/// Keeps a search's proofs, and its estimates unless deeper ones are there. Each earlier position
/// that is stored, or in a stored game, then gets what follows from them. The positions on the way
/// to this one are stored too.
void remember(Database& database, const GameState& state, const Limits& limits,
              const Report& report);

/// For a position whose proof has changed, within a transaction: stores what follows for earlier
/// ones.
void propagateToEarlier(Database& database, const Position& position);

/// Stores what the moves have proved of the position, if its entry lacks that, and propagates it.
void storeDeduction(Database& database, const GameState& state, const Knowledge& known);

/// Gives each position that led here an entry, so that an explorer finds the way.
void storePath(Database& database, const GameState& state);

/// Adds all that two proofs of one position say. Returns whether the first has changed.
bool mergeProof(Proof& proof, const Proof& other);

}  // namespace kinrow::database
