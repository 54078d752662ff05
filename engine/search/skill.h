#pragma once

#include <optional>
#include <vector>

#include "engine/board/game_state.h"
#include "engine/runtime/options.h"
#include "engine/runtime/report.h"

namespace kinrow {

/// Play below full strength. Like a person, a weak level looks less far ahead, overlooks
/// threats and long forced lines, and wavers between moves that look alike; it never plays at
/// random.
class Skill {
 public:
  explicit Skill(const Options& options) : level_(options.skillLevel), seed_(options.seed) {}

  bool isFull() const { return level_ == Options::kFullStrength; }
  int plies() const { return 1 + 5 * level_ / 16; }

  /// How many of the best moves it chooses from.
  int choices() const { return 7 - level_ / 4; }

  /// If it overlooks the opponent's threat to win at once, the position that it thinks it is in:
  /// one where the threat is blocked already.
  std::optional<GameState> mistakenPosition(const GameState& state) const;

  /// Brings its choice to the front of the lines, which are best first.
  void choose(std::vector<Line>& lines, const Position& position) const;

 private:
  uint64_t seedFor(const Position& position) const;
  bool overlooks(const Position& position, Cell win, Cell lastMove) const;
  double perceived(const Line& line, const Line& best, const Position& position) const;

  int level_;
  uint64_t seed_;
};

}  // namespace kinrow
