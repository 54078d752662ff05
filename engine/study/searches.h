#pragma once

#include <optional>

#include "engine/study/searcher.h"

// The searches that every front end offers, and what each does when it is given no limit.
namespace kinrow::study {

/// Whether every position of the game is solved quickly enough to wait for.
bool isSolvable(const Game& game);

/// The limits as given. With none, a solvable game is solved and any other gets `usualTime`.
Limits limitsFor(const Game& game, Limits given, Milliseconds usualTime);

/// Without a limit, it thinks for a second.
Report findBestMove(Searcher searcher, const GameState& state, Limits limits,
                    const ReportHandler& onProgress);

/// Values the best `lines` moves: by default all, or five on a large board. Without a limit, it
/// solves a solvable game and gives any other two seconds.
Report valueMoves(Searcher searcher, const GameState& state, const Limits& limits,
                  std::optional<int> lines, const ReportHandler& onProgress);

}  // namespace kinrow::study
