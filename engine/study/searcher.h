#pragma once

#include <functional>

#include "engine/engine.h"

namespace kinrow::database {
class Database;
}  // namespace kinrow::database

namespace kinrow::study {

/// Runs an engine that has these options, in whatever way a front end does.
using EngineCall = std::function<Report(const GameState&, const Limits&)>;

/// Answers from the database what it has proved, or searched as deeply as the limits ask. Otherwise
/// it searches, with what the database knows better put in. Unless `isReadOnly`, the findings are
/// stored before it returns. A weakened level and a search of some moves use nothing stored.
Report searchWithDatabase(database::Database& database, bool isReadOnly, const Options& options,
                          const GameState& state, const Limits& limits, const EngineCall& search);

/// An engine, and perhaps a database that its searches use and add to.
class Searcher {
 public:
  /// Any engine is one.
  Searcher(Engine& engine, database::Database* database = nullptr)
      : engine_(engine), database_(database) {}

  Engine& engine() const { return engine_; }

  /// As Engine::search. A list of fewer than all the moves has no two that are twins.
  Report search(const GameState& state, const Limits& limits,
                const ReportHandler& onProgress = {}) const;

 private:
  Engine& engine_;
  database::Database* database_;
};

}  // namespace kinrow::study
