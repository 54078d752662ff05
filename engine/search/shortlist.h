#pragma once

#include <algorithm>
#include <array>

#include "engine/board/candidates.h"
#include "engine/eval/evaluator.h"

namespace kinrow {

/// The likeliest moves of one position, with their priors, in one cache line.
class alignas(64) Shortlist {
 public:
  Shortlist() = default;

  /// The moves are rated, and are the position's candidates of that breadth.
  Shortlist(uint64_t key, const MoveList& moves, Breadth breadth) : key_(key), breadth_(breadth) {
    RatedMove best = INT32_MIN;
    for (const RatedMove move : moves) best = std::max(best, move);
    const RatedMove least = leastKept(moves, best);
    // Without a branch, which would be a coin's toss.
    std::array<RatedMove, kMostMoves + 1> kept;
    int count = 0;
    for (const RatedMove move : moves) {
      kept[count] = move;
      count += move >= least ? 1 : 0;
    }
    for (int place = 0; place < count; ++place) {
      const int steps = (ratingIn(best) - ratingIn(kept[place]) + kStep / 2) / kStep;
      moves_[place] =
          static_cast<uint16_t>(rated(squareIn(kept[place]), std::min(steps, kMostSteps)));
    }
    count_ = static_cast<uint8_t>(count);
    isWhole_ = breadth == Breadth::kAll && count == moves.size();
  }

  /// The key is compared in full, as the moves are played unchecked.
  bool serves(uint64_t key, Breadth breadth) const {
    return key == key_ && count_ > 0 && breadth <= breadth_;
  }

  /// Whether it has all the moves that are worth considering.
  bool isWhole() const { return isWhole_; }

  /// The best move's rating becomes zero.
  void copyTo(MoveList& moves) const {
    // A loop of a known length is vectorised.
    for (int place = 0; place < kMostMoves; ++place) {
      moves[place] = rated(squareIn(moves_[place]), -ratingIn(moves_[place]) * kStep);
    }
    moves.resize(count_);
  }

 private:
  static constexpr int kMostMoves = 26;

  /// A move is kept with how many of these steps its prior lies below the best.
  static constexpr int kStep = kPriorUnit / 8;
  static constexpr int kMostSteps = UINT16_MAX >> kSquareBits;

  /// Counting is far quicker than sorting.
  static RatedMove leastKept(const MoveList& moves, RatedMove best) {
    if (moves.size() <= kMostMoves) return INT32_MIN;
    RatedMove least = best - rated(0, 6 * kPriorUnit);
    while (std::ranges::count_if(moves, [&](RatedMove move) { return move >= least; }) > kMostMoves)
      least += (best - least + 4) / 5;
    return least;
  }

  uint64_t key_ = 0;
  std::array<uint16_t, kMostMoves> moves_{};
  uint8_t count_ = 0;
  Breadth breadth_ = Breadth::kSharp;
  bool isWhole_ = false;
};

static_assert(sizeof(Shortlist) == 64);

}  // namespace kinrow
