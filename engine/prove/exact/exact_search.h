#pragma once

#include <optional>

#include "engine/game/position.h"
#include "engine/prove/abdada.h"
#include "engine/runtime/stop_control.h"

namespace kinrow {

/// The answer to a null-window test.
struct Bound {
  /// If this reaches the threshold, the exact score is at least this. If not, it is at most this.
  int score = 0;

  /// A move that secures the score, if it reached the threshold.
  Cell move;
};

/// One thread's exact negamax for one game.
class ExactSearch {
 public:
  virtual ~ExactSearch() = default;

  /// Tests whether a position that is not over scores at least `threshold`. Nothing if stopped.
  virtual std::optional<Bound> test(const Position& position, int threshold,
                                    NodeCounter& counter) = 0;
};

}  // namespace kinrow
