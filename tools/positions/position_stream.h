#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "engine/board/game_state.h"
#include "engine/database/database.h"
#include "engine/engine.h"
#include "engine/runtime/options.h"
#include "engine/study/searcher.h"
#include "tools/cli/arguments.h"

namespace kinrow {

/// The answer to one position, without a line end. `text` is the position as it was given. An Error
/// that it throws makes the position a bad one.
using Answerer = std::function<std::string(const GameState& state, std::string_view text)>;

/// What the thread that runs an Answerer is given.
struct WorkerSettings {
  /// With a stream on several threads: one thread, and an equal share of the hash.
  Options options;

  /// Whether it answers one of the lines of stdin, rather than the command line's POSITION.
  bool isStream;

  /// Whether no other Answerer runs beside it, so that it may show progress.
  bool isAlone;

  /// From --db.
  std::optional<std::string> databasePath;
};

/// An engine that shows how its searches go, if anyone can see that.
class EngineWithProgress {
 public:
  using Describe = std::string (*)(const Report&);

  EngineWithProgress(const WorkerSettings& worker, Describe describeProgress);

  using Search = std::function<Report(Engine&, const ReportHandler& onProgress)>;

  Report run(const Search& search);

  /// The engine with the database, if there is one.
  study::Searcher withDatabase() { return {engine_, database_.get()}; }

 private:
  Engine engine_;
  std::unique_ptr<database::Database> database_;

  /// Null if no progress is shown.
  Describe describeProgress_;
};

/// Answers the POSITION of the command line, or else each line of stdin as it arrives: in order, on
/// all the threads asked for, in flat memory. `format` is the value of --format. Each thread gets
/// its own Answerer. Returns the exit status.
int answerPositions(const Arguments& arguments, std::string_view format,
                    const std::function<Answerer(const WorkerSettings&)>& makeAnswerer);

}  // namespace kinrow
