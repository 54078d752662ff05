#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "engine/base/assertion.h"
#include "engine/board/rated_move.h"
#include "engine/search/node.h"
#include "engine/search/selectivity.h"

namespace kinrow {

/// Move ordering: hands out a node's moves, and keeps the line of the best.
class MovePicker {
 public:
  /// Counts the move as tried. Several may be handed out before the first has a score.
  virtual std::optional<PickedMove> next(Node& node) = 0;

  /// A node on the principal variation has a new best move, and expects this play after it.
  virtual void keepLine(const Node& node, const Variation& rest) = 0;

 protected:
  ~MovePicker() = default;
};

/// The moves of a node below the root: by their ratings, until the rest are pruned.
class RatedMovePicker final : public MovePicker {
 public:
  /// It sorts the moves as far as it hands them out.
  RatedMovePicker(MoveList& moves, Square skipped, Variation& line)
      : moves_(moves), skipped_(skipped), line_(line) {}

  std::optional<PickedMove> next(Node& node) override {
    if (node.refutation != favoured_) favour(node.refutation);
    while (taken_ < moves_.size()) {
      RatedMove* const move = &moves_[taken_++];
      // Unlike max_element, a search for the value alone is vectorised.
      RatedMove best = *move;
      for (const RatedMove other : std::span(move, moves_.end())) best = std::max(best, other);
      std::iter_swap(move, std::find(move, moves_.end(), best));
      if (squareIn(*move) == skipped_) continue;
      const int gap = std::max(ratingIn(moves_[0]) - ratingIn(*move), 0);
      if (node.tried == 0 || !node.mayPrune() || !canPruneLateMove(node, gap)) {
        return PickedMove{squareIn(*move), node.tried++, gap};
      }
      node.best = std::max(node.best, kLikelyLoss);
      taken_ = moves_.size();
    }
    return std::nullopt;
  }

  void keepLine(const Node& node, const Variation& rest) override {
    line_.assign(node.bestMove, rest);
  }

 private:
  /// The opponent's best cell is often one's own.
  void favour(Square square) {
    favoured_ = square;
    for (RatedMove& move : std::span(moves_).subspan(taken_)) {
      move += squareIn(move) == square ? rated(0, kRefutationBonus) : 0;
    }
  }

  MoveList& moves_;
  Square skipped_;
  Variation& line_;
  int taken_ = 0;
  Square favoured_ = kNoSquare;
};

}  // namespace kinrow
