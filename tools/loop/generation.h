#pragma once

#include "tools/cli/shared_options.h"
#include "tools/loop/loop_folder.h"

namespace kinrow::loop {

/// The steps of a state's current generation. Each goes on from what the folder has of it, and
/// throws Error.
class GenerationSteps {
 public:
  GenerationSteps(const Folder& folder, const State& state, int threads)
      : folder_(folder), state_(state), number_(state.current()), threads_(threads) {}

  /// Plays the shard's games that no file of the generation has. False if it is interrupted.
  bool play(Shard shard) const;

  /// Writes the candidate's weights. False if it is interrupted.
  bool train() const;

  /// Nothing if it is interrupted.
  std::optional<Generation> test() const;

 private:
  /// `index` counts the main game and then those of the mix.
  bool playOf(const Game& game, int index, Shard shard) const;
  uint64_t seedOf(int purpose) const;
  uint64_t positionsPlayed() const;
  void say(std::string_view text) const;

  const Folder& folder_;
  const State& state_;
  int number_;
  int threads_;
};

}  // namespace kinrow::loop
