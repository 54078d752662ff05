#pragma once

#include <algorithm>

#include "engine/runtime/report.h"

namespace kinrow {

/// Judges from one iteration to the next how much of its share of the clock a move deserves.
class TimeManager {
 public:
  void note(const Line& best) {
    const bool changed = move_ && move_ != best.move();
    instability_ = instability_ * 0.6 + (changed ? 1 : 0);
    scoreDrop_ = scoreDrop_ * 0.5 + (move_ ? std::clamp(points_ - best.score.points, -50, 200) : 0);
    const bool sameClaim = best.score.matePlies() && points_ == best.score.points;
    repeatedClaims_ = sameClaim ? repeatedClaims_ + 1 : 0;
    move_ = best.move();
    points_ = best.score.points;
  }

  /// No new iteration begins after this multiple of the soft limit. It grows while the best move
  /// keeps changing or its score falls.
  double stretch() const {
    return (0.55 + 0.5 * instability_) * (1 + std::max(scoreDrop_, 0.0) / 200);
  }

  /// Whether deeper searches keep finding the same end of the game.
  bool isSettled() const { return repeatedClaims_ >= 4; }

 private:
  std::optional<Cell> move_;
  int points_ = 0;
  double instability_ = 0;
  double scoreDrop_ = 0;
  int repeatedClaims_ = 0;
};

}  // namespace kinrow
