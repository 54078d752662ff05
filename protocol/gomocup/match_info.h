#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "engine/game/game.h"
#include "engine/runtime/options.h"

namespace kinrow::protocol {

/// What a Gomocup manager has said in INFO lines, in any order and with any of them missing.
class MatchInfo {
 public:
  /// The rule stays that of `variant` until one is named.
  MatchInfo(Options options, Variant variant);

  /// The key is in lower case. Ignores unknown keys; throws Error for a bad value.
  void set(std::string key, std::string_view value);

  /// Throws Error for a rule that is not supported. Yixin-Board has its own code for Renju.
  Variant variant(bool forYixin) const;

  /// With the tables and threads cut down to fit max_memory.
  Options options() const;

  Limits limits(Side mover) const;

  /// False only if game_type says that the opponent is a person.
  bool mayBeTournament() const { return mayBeTournament_; }

  /// Yixin-Board's show_detail.
  int64_t detail() const { return detail_; }

  /// These keep the game's clock for managers that do not report it before every move.
  void startGame();
  void charge(Milliseconds spent);

 private:
  bool setLimit(const std::string& key, std::string_view value);
  int usefulMegabytes() const;
  void noteTimeLeft(Milliseconds left);
  std::optional<Milliseconds> timeLeft() const;

  Options options_;
  Variant defaultVariant_;
  std::optional<std::string> rule_;
  int64_t detail_ = 0;
  bool mayBeTournament_ = true;

  bool hashWasNamed_;
  int64_t maxMemoryBytes_ = 0;

  std::optional<Milliseconds> turnTime_;
  std::optional<Milliseconds> matchTime_;
  std::optional<Milliseconds> reportedTimeLeft_;
  std::optional<Milliseconds> reckonedTimeLeft_;
  Milliseconds increment_{};

  /// By how much the clock was fuller than reckoned, before each of the last two moves.
  std::array<Milliseconds, 2> gains_{};

  int64_t maxDepth_ = 0;
  int64_t maxNodes_ = 0;
};

}  // namespace kinrow::protocol
