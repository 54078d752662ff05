#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/game/result.h"

namespace kinrow::match {

/// A game that was cut short counts as a draw.
constexpr int halfPointsOf(Side side, Result result) {
  if (result == winFor(side)) return 2;
  return result == winFor(opponent(side)) ? 0 : 1;
}

/// Games, from one engine's side.
struct Score {
  uint64_t wins = 0;
  uint64_t losses = 0;
  uint64_t draws = 0;

  uint64_t games() const { return wins + losses + draws; }

  /// The share of the points, from 0 to 1; a half before any game.
  double share() const;

  /// 0 for a loss, 1 for a draw, 2 for a win.
  void add(int halfPoints) { ++(halfPoints == 2 ? wins : halfPoints == 1 ? draws : losses); }
};

/// The pairs of games on one opening that gave 0, 0.5, 1, 1.5 and 2 points. The two games of a pair
/// are not independent, so the pair is the unit of all statistics.
using Pentanomial = std::array<uint64_t, 5>;

struct Rating {
  /// Logistic Elo above the opponents. Infinite if every game was won, or every game lost.
  double elo = 0;

  /// Half the width of the 95% interval; infinite along with the Elo.
  double error = 0;

  /// The likelihood of superiority: the probability that the true Elo is above zero.
  double superiority = 0.5;
};

/// Takes its variance from the pairs, or from single games while all pairs have ended alike.
Rating rate(const Score& score, const Pentanomial& pairs);

/// Logistic Elo follows from the score alone. Normalised Elo divides it by its standard deviation,
/// so that a test's length does not depend on how many games are drawn.
enum class EloModel : uint8_t { kLogistic, kNormalized };

constexpr std::string_view nameOf(EloModel model) {
  return model == EloModel::kLogistic ? "logistic" : "normalized";
}

/// The generalised sequential probability ratio test of H0, that the Elo is elo0, against H1, that
/// it is elo1.
struct Sprt {
  double elo0 = 0;
  double elo1 = 0;

  /// The chances of accepting H1 wrongly, and of accepting H0 wrongly.
  double alpha = 0.05;
  double beta = 0.05;
  EloModel model = EloModel::kLogistic;

  double lowerBound() const;
  double upperBound() const;
  double logLikelihoodRatio(const Pentanomial& pairs) const;

  /// "H0" or "H1" once that hypothesis is accepted.
  std::optional<std::string_view> decision(const Pentanomial& pairs) const;
};

}  // namespace kinrow::match
