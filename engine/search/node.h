#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/base/assertion.h"
#include "engine/base/fixed_vector.h"
#include "engine/board/situation.h"
#include "engine/search/scores.h"

namespace kinrow {

/// A position whose moves are being searched.
struct Node {
  bool mayPrune() const { return alpha >= kLikelyLoss && situation.kind != Situation::kInCheck; }
  bool isUnderThreat() const { return situation.kind != Situation::kQuiet; }
  bool hasCutoff() const { return alpha >= beta; }

  /// True if the move has raised the window.
  bool record(Square move, int score) {
    KINROW_ASSERT(!hasCutoff());
    best = std::max(best, score);
    if (score <= alpha) return false;
    alpha = score;
    bestMove = move;
    return true;
  }

  int alpha;
  int beta;
  int depth;
  bool onPv;
  bool isCutNode;
  Situation situation;

  /// The network's, if it has been asked.
  std::optional<int> value{};

  // Zero where the evaluation has not been asked: how far it lies below the window, and its upside.
  int deficit = 0;
  int upside = 0;

  int best = -kInfinite;
  Square bestMove = kNoSquare;
  int tried = 0;

  /// What the opponent has lately answered with.
  Square refutation = kNoSquare;
};

/// A move that is due to be searched.
struct PickedMove {
  Square move;

  /// How many of the node's moves came before it.
  int index;

  /// How far its rating lies below the best one's.
  int gap;
};

/// The play that is expected from a node on, as far as there is room for it.
class Variation {
 public:
  void clear() { moves_.clear(); }

  void assign(Square first, const Variation& rest) {
    KINROW_ASSERT(this != &rest);
    moves_.clear();
    moves_.push(static_cast<int16_t>(first));
    for (const int16_t next : rest.moves_) {
      if (moves_.size() < kLongest) moves_.push(next);
    }
  }

  std::vector<Square> moves() const { return {moves_.begin(), moves_.end()}; }

 private:
  static constexpr int kLongest = 64;

  FixedVector<int16_t, kLongest> moves_;
};

}  // namespace kinrow
