#pragma once

#include <memory>
#include <vector>

#include "engine/prove/scheduler.h"
#include "engine/runtime/options.h"
#include "engine/search/root_search.h"

namespace kinrow {

/// Finds the best move, for one game: iterative deepening, with a turn for the provers after each
/// iteration.
class Player {
 public:
  /// It divides the hash between the search and the provers. The network outlives it.
  Player(const Game& game, const Resources& resources, const Network& network);

  /// The game must not be over. The report has at least one line.
  Report play(const GameState& state, const Limits& limits, const Options& options,
              const ReportHandler& onProgress);

  /// What the evaluation says of a draw in the position last searched.
  double drawLogit() const { return root_.drawLogit(); }

 private:
  Report playWeakly(const GameState& state, const Limits& limits, const Options& options);
  Report rankWeakly(const GameState& state, const Limits& limits, const Options& options);
  void open(const GameState& state, const Limits& limits, int lineCount);
  uint64_t iterate(int plies);
  Report described(Report report, int plies) const;

  ThreadPool& pool_;
  StopControl& control_;
  TranspositionTable tt_;
  Scheduler provers_;
  SplitPointPool splitPoints_;
  RootSearch root_;
  std::vector<std::unique_ptr<TreeSearch>> helpers_;
};

}  // namespace kinrow
