#include "engine/runtime/time_budget.h"

#include <algorithm>

#include "engine/base/assertion.h"

namespace kinrow {
namespace {

/// Most games are decided within this many more moves of one side. The later of those need time as
/// much as the first, so a shorter horizon loses.
constexpr int kMoveHorizon = 18;

/// A difficult move may take this many times its share.
constexpr int kLongestStretch = 4;

/// A clock that lives on its increment settles at about half this many overheads, so that it
/// survives a pause of the process on a busy machine.
constexpr int kCushionOverheads = 30;

/// Keeps the arithmetic far from overflow, whatever a client sends.
Microseconds bounded(Milliseconds time) {
  return std::clamp<Milliseconds>(time, Milliseconds(0), std::chrono::days(365));
}

TimeBudget budgetClock(Microseconds left, Microseconds increment, int moves, int horizon,
                       Microseconds overhead) {
  // A move costs a little even when it is made at once, and a drawn game can fill the board.
  const Microseconds leastCost = std::min<Microseconds>(overhead, Milliseconds(2));
  const Microseconds reserve = overhead + moves * std::max(leastCost - increment, Microseconds(0));
  const Microseconds cushion = kCushionOverheads * overhead;
  const Microseconds spendable = std::max(left - reserve - std::min(left, cushion) / 4, {});
  const Microseconds income =
      left >= cushion ? increment : increment * (100 * left / cushion) / 100;
  const Microseconds share = (spendable + (horizon - 1) * income) / horizon;
  const Microseconds most = spendable * (horizon == 1 ? 8 : 4) / 10;
  KINROW_ASSERT(share >= Microseconds(0) && most <= left);
  return {std::min(share, most), std::min(share * kLongestStretch, most)};
}

}  // namespace

TimeBudget budgetTime(const Limits& limits, const Position& position, Milliseconds overhead) {
  TimeBudget budget;
  if (const std::optional<Milliseconds> left = limits.timeLeft[position.toMove()]) {
    int moves = (position.emptyCount() + 1) / 2;
    if (limits.movesToGo > 0) moves = std::min(moves, *limits.movesToGo);
    budget = budgetClock(bounded(*left), bounded(limits.increment[position.toMove()]), moves,
                         std::clamp(moves, 1, kMoveHorizon), overhead);
  }
  if (limits.moveTime) {
    const Microseconds time = bounded(*limits.moveTime);
    const Microseconds most = time - std::min<Microseconds>(overhead, time / 2);
    // A clock that allows the whole move time is no reason to save any of it.
    if (budget.soft >= most) budget.soft.reset();
    budget.hard = std::min(most, budget.hard.value_or(most));
  }
  return budget;
}

}  // namespace kinrow
