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
  /// In the units of a prior.
  int bonusOf(Side side, Square square) const {
    return scores_[side][square] * kHistoryBonus / kLimit;
  }

  void reward(Side side, Square square, int depth) { shift(scores_[side][square], weight(depth)); }
  void punish(Side side, Square square, int depth) { shift(scores_[side][square], -weight(depth)); }

 private:
  static constexpr int kLimit = 1 << 14;

  static int weight(int depth) { return std::min(depth * 40, kLimit / 8); }

  /// The further a score is from zero, the more of it fades, so it stays within the limit.
  static void shift(int16_t& score, int change) {
    score = static_cast<int16_t>(score + change - score * std::abs(change) / kLimit);
  }

  std::array<std::array<int16_t, kSquareCount>, 2> scores_{};
};

}  // namespace kinrow
