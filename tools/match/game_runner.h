#pragma once

#include <memory>
#include <vector>

#include "tools/match/plan.h"
#include "tools/match/player.h"

namespace kinrow::match {

/// Plays and referees one game at a time. It keeps its engines running from game to game,
/// and replaces one that has forfeited.
class GameRunner {
 public:
  GameRunner(const Plan& plan, const MatchContext& context);
  ~GameRunner();
  GameRunner(const GameRunner&) = delete;
  GameRunner& operator=(const GameRunner&) = delete;

  /// Starts the engine unless it is running. Throws Forfeit or Cancelled.
  Player& playerFor(size_t engine);

  /// Fills in all but the match's id and engines. Throws Cancelled.
  records::MatchGame play(const ScheduledGame& scheduled);

 private:
  struct Seats;

  void quitEngine(size_t engine);
  void playOpening(Seats& seats, records::MatchGame& game);
  void playOut(Seats& seats, records::MatchGame& game);

  const Plan& plan_;
  const MatchContext& context_;

  /// By engine; null unless it is running.
  std::vector<std::unique_ptr<Player>> players_;
};

}  // namespace kinrow::match
