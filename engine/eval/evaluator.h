#pragma once

#include <algorithm>
#include <concepts>

#include "engine/base/estimate.h"
#include "engine/board/pattern_board.h"
#include "engine/board/rated_move.h"

namespace kinrow {

/// No evaluation goes beyond this many points.
constexpr int kLargestEvaluation = 2500;

/// The points of a logit that has this many bits after the binary point.
inline int pointsOfLogit(int64_t logit, int fractionBits) {
  const int64_t points = logit * static_cast<int>(Estimate::kPointsPerLogit) >> fractionBits;
  return static_cast<int>(std::clamp<int64_t>(points, -kLargestEvaluation, kLargestEvaluation));
}

/// How likely a search is to find a position far better for the mover than its value says, and far
/// worse. Each is a logit less that of a usual position, so a network that cannot tell gives zero.
struct Risks {
  static constexpr int kShift = 4;
  static constexpr int kUnit = 1 << kShift;

  /// This bounds how far a search goes past its depth, whatever the weights.
  static constexpr int kLargest = 3 * kUnit;

  friend bool operator==(Risks, Risks) = default;

  int8_t upside = 0;
  int8_t downside = 0;
};

/// A move's prior is in these units of the logarithm of its chance to be best.
constexpr int kPriorShift = 6;
constexpr int kPriorUnit = 1 << kPriorShift;

/// The opponent's last move, and the mover's own before that. kNoSquare where there is none.
using RecentMoves = std::array<Square, 2>;

/// All that the search knows of a network. An evaluator is made from a network and a board, and
/// follows that board as it is played on. A move costs it nothing until a position after it is
/// evaluated, and many never are.
template <class Type>
concept Evaluator = requires(Type evaluator, MoveList& moves, RecentMoves recent, uint64_t key) {
  // After the board's reset.
  evaluator.reset();
  // After moves are undone, before others are played.
  evaluator.rewind();
  // The position with this key may be evaluated soon.
  evaluator.prefetch(key);
  // For the side to move, in the points of an Estimate.
  { evaluator.value() } -> std::same_as<int>;
  { evaluator.risks() } -> std::same_as<Risks>;
  // The logit of a draw, if the sides were level.
  { evaluator.drawLogit() } -> std::same_as<double>;
  // Gives moves that have no rating yet their priors.
  evaluator.rate(moves, recent);
};

}  // namespace kinrow
