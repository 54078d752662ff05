#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/game/notation.h"
#include "engine/game/referee.h"
#include "engine/prove/score.h"

namespace kinrow::test {

/// The provers' oracle: minimax with the referee and nothing else. No position may be over.
class Minimax {
 public:
  static constexpr int kWinNow = 1000;

  struct Solved {
    Position position;
    int score;
  };

  /// kWinNow less the plies for a win, the negative of that for a loss, and 0 for a draw.
  int valueOf(const Position& position) {
    const std::string key = toFen(position) + std::to_string(position.passes());
    if (const auto known = values_.find(key); known != values_.end()) return known->second;
    int best = valueOfStones(position);
    if (position.game().isRenju()) best = std::max(best, valueOf(position, kPass));
    if (position.passes() == 0) solved_.push_back({position, scoreFor(best, position)});
    return values_[key] = best;
  }

  int valueOf(Position position, Cell move) {
    const Result result = referee::play(position, move);
    if (result != Result::kOngoing) return result == Result::kDraw ? 0 : kWinNow - 1;
    const int reply = valueOf(position);
    return reply == 0 ? 0 : (reply > 0 ? 1 : -1) - reply;
  }

  /// If this move may not be a pass.
  int valueOfStones(const Position& position) {
    int best = -kWinNow;
    for (const Cell move : referee::legalMoves(position))
      best = std::max(best, valueOf(position, move));
    return best;
  }

  int scoreOf(const Position& position) { return scoreFor(valueOf(position), position); }
  int scoreOf(const Position& position, Cell move) {
    return scoreFor(valueOf(position, move), position);
  }

  /// Every position that it has met, except just after a pass.
  const std::vector<Solved>& solved() const { return solved_; }

 private:
  static int scoreFor(int value, const Position& position) {
    const int plies = kWinNow - std::abs(value);
    return std::clamp(value, -1, 1) * winScore(horizonOf(position) + 1 - plies);
  }

  std::unordered_map<std::string, int> values_;
  std::vector<Solved> solved_;
};

}  // namespace kinrow::test
