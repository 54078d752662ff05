#pragma once

#include <memory>
#include <vector>

#include "tools/match/plan.h"
#include "tools/match/player.h"

namespace kinrow::match {

/// Where one game at a time is played and refereed. It keeps its engines running from game to game,
/// and replaces one that has forfeited.
class Table {
 public:
  Table(const Plan& plan, const Surroundings& surroundings);
  ~Table();
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  /// Starts the engine unless it is running. Throws Forfeit or Cancelled.
  Player& seat(size_t engine);

  /// Fills in all but the match's id and engines. Throws Cancelled.
  records::MatchGame play(const Fixture& fixture);

 private:
  void dismiss(size_t engine);
  void playOut(const Fixture& fixture, records::MatchGame& game, Side& active);

  const Plan& plan_;
  const Surroundings& surroundings_;

  /// By engine; null unless it is running.
  std::vector<std::unique_ptr<Player>> players_;
};

}  // namespace kinrow::match
