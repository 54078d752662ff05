#pragma once

#include <chrono>
#include <optional>

#include "engine/game/position.h"
#include "engine/runtime/limits.h"

namespace kinrow {

using Microseconds = std::chrono::microseconds;

struct TimeBudget {
  /// What a move of ordinary difficulty should take. None if all the time is there to be used.
  std::optional<Microseconds> soft;

  /// When the search must end, whatever it is doing. None if time is not limited.
  std::optional<Microseconds> hard;
};

TimeBudget budgetTime(const Limits& limits, const Position& position, Milliseconds overhead);

}  // namespace kinrow
