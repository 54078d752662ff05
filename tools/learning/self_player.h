#pragma once

#include <deque>

#include "engine/base/random.h"
#include "engine/board/situation.h"
#include "engine/engine.h"
#include "tools/learning/parameter_trial.h"
#include "tools/learning/sample_game.h"

namespace kinrow {

struct SelfPlayRecipe {
  Game game;
  uint64_t nodes = 0;
  uint64_t seed = 0;

  /// Without one, a few games are played out, and the others end once they look drawn.
  std::optional<int> mostTurns;

  /// Parameters belong to the whole program, so only one thread may try any.
  ParameterTrial trial{};
};

/// Plays games against itself. A game depends only on the recipe, the weights and its number.
class SelfPlayer {
 public:
  SelfPlayer(const SelfPlayRecipe& recipe, const Options& options);

  SampleGame play(uint32_t number);

 private:
  void giveTurn(uint32_t number, Side side);
  GameState balancedOpening(Random& random);
  Report valueOf(const GameState& state);
  Report search(const GameState& state, uint64_t nodes, int lineCount = 1);
  void addRunnersUp(const GameState& state, SampleGame::Turn& turn);
  void addSidelines(GameState state, std::vector<Cell> line, SampleGame& game);
  Situation assess(const GameState& state);

  SelfPlayRecipe recipe_;

  /// In a trial each side has its own, so that neither gains by the other's searches.
  std::deque<Engine> engines_;
  Engine* engine_ = nullptr;

  /// Apart from the other, because an engine clears its table when its goal changes.
  Engine solver_;
  PatternBoard board_;
};

}  // namespace kinrow
