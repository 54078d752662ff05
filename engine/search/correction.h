#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "engine/board/pattern_board.h"
#include "engine/search/parameters.h"

namespace kinrow {

/// Correction history: by how much searches have lately differed from the network after like moves.
/// A tactic that the network misjudges tends to recur all over one tree.
class Correction {
 public:
  /// A position's entries: one for its last two moves together, and one for each with its shapes.
  using Keys = std::array<uint16_t, 3>;

  /// The board has had a move.
  static Keys keysOf(const PatternBoard& board) {
    const int count = board.moveCount();
    const PatternBoard::Change& last = board.changesOf(count - 1).front();
    const PatternBoard::Change& before = board.changesOf(std::max(count - 2, 0)).front();
    const auto keyOf = [&](uint64_t kind, uint64_t square, uint64_t detail) {
      const uint64_t word = detail << 16 | square << 3 | kind << 1 | board.toMove();
      return static_cast<uint16_t>(word * kGoldenMultiplier >> (64 - kKeyBits));
    };
    return {keyOf(0, last.square, before.square), keyOf(1, last.square, last.before),
            keyOf(count > 1 ? 2 : 3, before.square, before.before)};
  }

  int pointsFor(const Keys& keys) const { return errorAt(keys) * kCorrectionShare / 16; }

  /// The network gave `value`, and a search gave `score`, which is only a bound.
  void learn(const Keys& keys, int value, int score, bool isLowerBound) {
    const int surprise =
        std::clamp(score - value - errorAt(keys), -kWidestSurprise, +kWidestSurprise);
    if ((surprise > 0) != isLowerBound) return;
    for (const uint16_t key : keys) {
      const int rate = key == keys[0] ? kCorrectionRateOfPair : kCorrectionRate;
      const int change = (surprise * kUnit - errors_[key] / kFading) * rate / 256;
      errors_[key] = static_cast<int16_t>(errors_[key] + change);
    }
  }

 private:
  static constexpr int kKeyBits = 15;

  /// Errors are in this part of a point.
  static constexpr int kUnit = 8;

  /// No error grows beyond so many of the widest surprise.
  static constexpr int kFading = 10;

  int errorAt(const Keys& keys) const {
    return (errors_[keys[0]] + errors_[keys[1]] + errors_[keys[2]]) / kUnit;
  }

  std::vector<int16_t> errors_ = std::vector<int16_t>(1 << kKeyBits);
};

}  // namespace kinrow
