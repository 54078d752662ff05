#pragma once

#include <vector>

#include "engine/game/position.h"
#include "engine/runtime/options.h"
#include "engine/runtime/report.h"

namespace kinrow {

/// Play below full strength. Like a person, a weak level looks less far ahead, overlooks long
/// forced lines, and wavers between moves that look alike; it never plays at random.
class Skill {
 public:
  explicit Skill(const Options& options) : level_(options.skillLevel), seed_(options.seed) {}

  bool isFull() const { return level_ == Options::kFullStrength; }
  int plies() const { return 1 + level_ / 3; }

  /// How many of the best moves it chooses from.
  int choices() const { return 7 - level_ / 4; }

  /// Brings its choice to the front of the lines, which are best first.
  void choose(std::vector<Line>& lines, const Position& position) const;

 private:
  double perceived(const Line& line, const Line& best) const;

  int level_;
  uint64_t seed_;
};

}  // namespace kinrow
