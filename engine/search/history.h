#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/board/square.h"
#include "engine/search/parameters.h"

namespace kinrow {

/// Which moves have lately refuted others. The policy sees shapes; this sees what the search found.
class History {
 public:
  History() {
    for (auto& moves : counterMoves_) moves.fill(kNoSquare);
  }

  /// For a move in answer to the opponent's `last`, in the units of a prior.
  int bonusOf(Side side, Square square, Square last) const {
    return scores_[side][square] * kHistoryBonus / kLimit +
           (square == counterMoves_[side][last] ? kCounterMoveBonus : 0);
  }

  void reward(Side side, Square square, Square last, int depth) {
    shift(scores_[side][square], weight(depth));
    counterMoves_[side][last] = static_cast<int16_t>(square);
  }
  void punish(Side side, Square square, int depth) { shift(scores_[side][square], -weight(depth)); }

 private:
  static constexpr int kLimit = 1 << 14;

  static int weight(int depth) {
    return std::clamp(depth * kHistoryRate, kHistoryRate, kLimit / 8);
  }

  /// The further a score is from zero, the more of it fades, so it stays within the limit.
  static void shift(int16_t& score, int change) {
    score = static_cast<int16_t>(score + change - score * std::abs(change) / kLimit);
  }

  std::array<std::array<int16_t, kSquareCount>, 2> scores_{};
  std::array<std::array<int16_t, kSquareCount>, 2> counterMoves_;
};

}  // namespace kinrow
