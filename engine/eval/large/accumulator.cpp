#include "engine/eval/large/accumulator.h"

namespace kinrow::large {

Accumulator::Accumulator(const Game& game, int towers)
    : towers_(towers),
      height_(game.height()),
      layout_(game),
      towerSize_(layout_.size() + 3 * height_),
      reach_(game.anyRunWins() ? kPatternReach : kPatternReach + 1),
      stripsAround_(kSquareCount),
      patterns_(game),
      lanes_(towers * towerSize_),
      staleCells_(game.cellCount() * 8 * reach_ + 1) {
  findStripsAround(game);
}

void Accumulator::findStripsAround(const Game& game) {
  const std::array<int, 4> thirds = thirdsOf(game.width());
  for (int index = 0; index < game.cellCount(); ++index) {
    const Cell stone = game.cellAt(index);
    for (const Cell step : kDirections) {
      for (int distance = -reach_; distance <= reach_; ++distance) {
        const Cell cell = stone + distance * step;
        if (!game.contains(cell)) continue;
        const uint32_t rows = (7U << cell.row >> 1) & ((1U << height_) - 1);
        for (int third = 0; third < 3; ++third) {
          const bool isNear = cell.column + 1 >= thirds[third] && cell.column <= thirds[third + 1];
          if (isNear) stripsAround_[squareOf(stone)][third] |= rows;
        }
      }
    }
  }
}

void Accumulator::reset(const PatternBoard& board) {
  patterns_.clear();
  stones_.clear();
  oldStones_ = staleCount_ = logged_ = undone_ = 0;
  for (int row = 0; row < height_; ++row) {
    for (int column = 0; column < board.game().width(); ++column) {
      const Square square = squareOf({column, row});
      isEmpty_[kMargin + square] = board.isEmpty(square) ? 1 : 0;
      if (board.isEmpty(square)) {
        staleCells_[staleCount_++] = static_cast<uint16_t>(square);
      } else {
        stones_.push_back({square, board.ownerOf(square)});
        patterns_.add(square, board.ownerOf(square));
      }
    }
  }
  staleStrips_.fill((1U << height_) - 1);
}

void Accumulator::add(Square square, Side side) {
  stones_.push_back({square, side});
  patterns_.add(square, side);
  isEmpty_[kMargin + square] = 0;
  // Without a branch, which would be a coin's toss.
  uint16_t* stale = &staleCells_[staleCount_];
  const auto note = [&](int distance) {
    for (const int step : kSquareSteps) {
      for (const Square other : {square + distance * step, square - distance * step}) {
        *stale = static_cast<uint16_t>(other);
        stale += isEmpty_[kMargin + other];
      }
    }
  };
  for (int distance = 1; distance <= kPatternReach; ++distance) note(distance);
  if (reach_ > kPatternReach) note(kPatternReach + 1);
  staleCount_ = stale - staleCells_.data();
  for (int third = 0; third < 3; ++third) staleStrips_[third] |= stripsAround_[square][third];
}

void Accumulator::returnTo(Mark mark) {
  for (; stones_.size() > mark.stones; stones_.pop_back()) {
    patterns_.remove(stones_.back().square, stones_.back().side);
    isEmpty_[kMargin + stones_.back().square] = 1;
  }
  oldStones_ = mark.stones;
  undone_ += logged_ - mark.logged;
  logged_ = mark.logged;
}

Accumulator::Log Accumulator::beginUpdate() {
  const size_t needed = logged_ + towers_ * (staleCount_ + newStones().size() + 3 * height_) + 1;
  if (needed > loggedValues_.size()) {
    loggedPlaces_.resize(2 * needed);
    loggedValues_.resize(2 * needed);
  }
  return {&loggedPlaces_[logged_], &loggedValues_[logged_], std::exchange(undone_, 0)};
}

void Accumulator::endUpdate(Log end) {
  logged_ = end.values - loggedValues_.data();
  oldStones_ = stones_.size();
  staleCount_ = 0;
  staleStrips_ = {};
}

}  // namespace kinrow::large
