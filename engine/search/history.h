#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/board/pattern_board.h"
#include "engine/search/parameters.h"

namespace kinrow {

/// Which moves have lately refuted others. The policy sees shapes; this sees what the search found.
class History {
 public:
  History() {
    for (auto& moves : counterMoves_) moves.fill(kNoSquare);
  }

  /// For a move in answer to the opponent's `last`, in the units of a prior.
  int bonusOf(const PatternBoard& board, Square square, Square last) const {
    const Side side = board.toMove();
    const int scores = byCell_[side][square] * kHistoryBonus +
                       byShapes_[shapesKeyOf(board, square)] * kShapeHistoryBonus;
    return scores / kLimit + (square == counterMoves_[side][last] ? kCounterMoveBonus : 0);
  }

  void reward(const PatternBoard& board, Square square, Square last, int depth) {
    note(board, square, depth, 1);
    counterMoves_[board.toMove()][last] = static_cast<int16_t>(square);
  }
  void punish(const PatternBoard& board, Square square, int depth) {
    note(board, square, depth, -1);
  }

 private:
  static constexpr int kLimit = 1 << 14;
  static constexpr int kShapesKeyBits = 14;

  /// The same move among the same neighbours.
  static size_t shapesKeyOf(const PatternBoard& board, Square square) {
    const uint64_t word = uint64_t{board.shapes(square)} << 16 | square << 1 | board.toMove();
    return word * kGoldenMultiplier >> (64 - kShapesKeyBits);
  }

  void note(const PatternBoard& board, Square square, int depth, int sign) {
    shift(byCell_[board.toMove()][square],
          sign * std::clamp(depth * kHistoryRate, kHistoryRate, kLimit / 8));
    shift(byShapes_[shapesKeyOf(board, square)],
          sign * std::clamp((depth + kPly) * kShapeHistoryRate, kShapeHistoryRate, kLimit / 2));
  }

  /// The further a score is from zero, the more of it fades, so it stays within the limit.
  static void shift(int16_t& score, int change) {
    score = static_cast<int16_t>(score + change - score * std::abs(change) / kLimit);
  }

  std::array<std::array<int16_t, kSquareCount>, 2> byCell_{};
  std::array<int16_t, 1 << kShapesKeyBits> byShapes_{};
  std::array<std::array<int16_t, kSquareCount>, 2> counterMoves_;
};

}  // namespace kinrow
