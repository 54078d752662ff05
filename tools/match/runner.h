#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>

#include "tools/match/game_runner.h"
#include "tools/match/standings.h"

namespace kinrow::match {

/// Plays the games of a plan that the standings lack, a thread to each GameRunner.
class Runner {
 public:
  /// Called with each finished game once it is counted, one call at a time. False ends the match,
  /// and drops the games in progress.
  using GameHandler = std::function<bool(const records::MatchGame&)>;

  Runner(const Plan& plan, Standings& standings, const Reaper& reaper, Log* log,
         const std::atomic<bool>& interrupted);

  /// Shakes hands with every engine. Throws an Error that names the first to fail. Returns a
  /// warning for each option that an engine does not list.
  std::vector<std::string> checkEngines();

  uint64_t gamesLeft() const;

  /// Returns when the games are played, the handler has ended the match, or on an interrupt.
  void run(int concurrency, const GameHandler& onGame);

 private:
  std::optional<ScheduledGame> nextGame();
  void work(GameRunner& gameRunner, const GameHandler& onGame);
  void stopWith(std::exception_ptr failure);

  const Plan& plan_;
  std::string matchId_;
  std::atomic<bool> stopping_ = false;
  MatchContext context_;
  GameRunner firstGameRunner_;

  /// Guards all that follows.
  std::mutex mutex_;
  Standings& standings_;
  uint64_t nextNumber_ = 1;
  std::exception_ptr failure_;
};

}  // namespace kinrow::match
