#pragma once

#include <memory>
#include <string_view>

#include "engine/board/game_state.h"
#include "engine/runtime/limits.h"
#include "engine/runtime/options.h"
#include "engine/runtime/report.h"

namespace kinrow {

std::string_view version();

/// The way to every search. An Engine owns all its state, so several can work in one process.
/// `stop` and `ponderHit` may be called from any thread at any time. The other methods belong to
/// one thread, and first wait for a running search to end.
class Engine {
 public:
  /// Cheap: no table is touched before the first search. Throws as setOptions does.
  explicit Engine(const Options& options = {});

  /// Stops a running search.
  ~Engine();

  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  const Options& options() const;

  /// Throws Error, changing nothing, for a value out of range, a table larger than the machine's
  /// memory, or a bad book file.
  void setOptions(const Options& options);

  /// Forgets all earlier searches. A change of game does this by itself.
  void clear();

  /// Searches on the calling thread. Throws Error if a search move is not legal, and whatever one
  /// of the search's threads or the handler threw; the engine then starts afresh.
  Report search(const GameState& state, const Limits& limits, const ReportHandler& onProgress = {});

  /// As `search`, but returns at once. Unless it throws, `onDone` is called exactly once. Both
  /// handlers run on the search's thread. If the search fails, `onDone` gets a legal move with
  /// nothing known of it, and the next method that waits throws the cause.
  void go(const GameState& state, const Limits& limits, ReportHandler onProgress,
          ReportHandler onDone);

  /// Ends the running search within milliseconds. Does nothing to a later one.
  void stop();

  /// Turns a ponder search into an ordinary one, and starts its clock.
  void ponderHit();

  /// Returns once the search that `go` started has called `onDone`. Throws what that search threw.
  void wait();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kinrow
