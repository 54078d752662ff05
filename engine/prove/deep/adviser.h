#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "engine/game/position.h"
#include "engine/runtime/stop_control.h"

namespace kinrow {

/// A guess at the best move, if any is left, and its worth in the points of an Estimate.
struct Advice {
  std::optional<Cell> move;
  int points = 0;
};

/// Chooses the attacker's moves for one thread of the deep solver. It decides how soon a proof is
/// found, and cannot make one wrong.
class Adviser {
 public:
  virtual ~Adviser() = default;

  /// Thinks about a position that is not over, until the counter stops or the answer is plain.
  virtual Advice advise(const Position& position, std::span<const Cell> excluded,
                        NodeCounter& counter) = 0;
};

using AdviserMaker = std::function<std::unique_ptr<Adviser>()>;

}  // namespace kinrow
