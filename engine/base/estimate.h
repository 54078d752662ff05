#pragma once

#include <cmath>
#include <optional>

namespace kinrow {

/// The chance that has this logarithm of its odds.
inline double logistic(double logit) {
  return 1 / (1 + std::exp(-logit));
}

/// A search's opinion of a position, for the side to move. Even a win here is only a claim.
struct Estimate {
  /// A win in p plies is kWin - p, and a loss the negative of that.
  static constexpr int kWin = 30000;
  static constexpr int kSlowestWin = kWin - 1000;

  /// The points that multiply the odds of a win against a loss by e.
  static constexpr double kPointsPerLogit = 200;

  int points = 0;

  /// Only the engine's reports have one.
  double drawChance = 0;

  /// The plies to the claimed end of the game, negative for a loss.
  std::optional<int> matePlies() const {
    if (std::abs(points) < kSlowestWin) return std::nullopt;
    return points > 0 ? kWin - points : -kWin - points;
  }

  /// The share of the game's point that the side to move can expect, from 0 to 1.
  double expectedScore() const { return drawChance / 2 + (1 - drawChance) * logistic(logit()); }

  double logit() const { return points / kPointsPerLogit; }
};

}  // namespace kinrow
