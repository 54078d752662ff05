#pragma once

#include <list>
#include <memory>
#include <vector>

#include "engine/database/database.h"
#include "tools/web/http.h"
#include "tools/web/search_job.h"

namespace kinrow::web {

/// A browser allows six connections to a host, and some must stay free for short requests.
constexpr size_t kMaxSearches = 4;
constexpr Milliseconds kLongestSearch = std::chrono::minutes(10);

/// The browser board's server: its files, its API, and who may ask.
class Site {
 public:
  /// No search goes beyond `caps`. Throws Error for options that an engine refuses.
  Site(const Options& options, Limits caps, const std::optional<Game>& chosenGame,
       std::optional<std::string> databasePath);
  ~Site();
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  HttpServer& server() { return server_; }

 private:
  struct Stream {
    Exchange exchange;
    std::unique_ptr<SearchJob> job;
  };

  void handle(const Exchange& exchange);
  void answerApi(const Exchange& exchange);
  void startStream(const Exchange& exchange, json::Task task);

  /// Sends what the searches have found, and ends those that are done or abandoned. Returns
  /// whether any is left.
  bool pumpStreams();

  Options options_;
  Limits caps_;
  std::optional<Game> chosenGame_;
  std::optional<std::string> databasePath_;

  /// For the explorer. Each search opens the file for itself.
  std::unique_ptr<database::Database> database_;
  HttpServer server_;
  std::list<Stream> streams_;
  std::vector<std::unique_ptr<Engine>> idleEngines_;
};

}  // namespace kinrow::web
