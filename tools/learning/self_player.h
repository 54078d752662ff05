#pragma once

#include "engine/base/random.h"
#include "engine/board/pattern_board.h"
#include "engine/engine.h"
#include "tools/learning/sample_file.h"

namespace kinrow {

/// Plays games against itself. A game depends only on the seed, its number and the limits.
class SelfPlayer {
 public:
  SelfPlayer(const Game& game, const Options& options, Limits limits, uint64_t seed,
             size_t mostTurns);

  SampleGame play(uint32_t number);

 private:
  GameState randomOpening(Random& random) const;
  Opinion opinionOf(const GameState& state);
  void addDetour(GameState& state, SampleGame::Turn& turn, Random& random);

  Engine engine_;
  Limits limits_;
  uint64_t seed_;
  size_t mostTurns_;
  PatternBoard board_;
};

}  // namespace kinrow
