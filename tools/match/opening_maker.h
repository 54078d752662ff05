#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "engine/base/random.h"
#include "engine/engine.h"
#include "engine/game/ruled_opening.h"

namespace kinrow::match {

struct OpeningRecipe {
  /// The defaults. Openings are shorter on a board that is too small for 4 to 8 plies.
  static OpeningRecipe usualFor(const Game& game, std::optional<OpeningRule> rule = {});

  Game game;

  /// The first stones lie where it allows.
  std::optional<OpeningRule> rule;
  uint64_t seed = 0;

  /// Each opening's length is drawn from this range.
  int fewestPlies = 0;
  int mostPlies = 0;

  /// The largest score, for either side, that still counts as balanced.
  int balance = 0;

  /// The search that judges an opening.
  Limits limits;

  /// The engine plays on for this many plies, which must leave the game balanced too. That sees
  /// far deeper than one search, for which many a decided opening looks level.
  int lookahead = 0;
};

/// Makes openings from random moves, and keeps those that a search finds balanced. No two lead to
/// the same board, even mirrored or rotated. With one thread and no time limit, a seed repeats.
class OpeningMaker {
 public:
  static constexpr int kMaxMissesInARow = 5000;

  OpeningMaker(OpeningRecipe recipe, const Options& options);

  /// Nothing once kMaxMissesInARow tries have failed.
  std::optional<std::vector<Cell>> next();

 private:
  GameState playRandomly();
  bool isBalanced(GameState state);
  bool passesGlance(const GameState& state);

  OpeningRecipe recipe_;
  Engine engine_;
  Random random_;
  std::unordered_set<std::string> tried_;
};

}  // namespace kinrow::match
