#pragma once

#include <vector>

#include "engine/eval/large/large_network.h"

namespace kinrow::large {

/// The part of the network that is updated incrementally: each tower's cells, and their convolved
/// sums over strips, which are the thirds of each row. A stone makes some of both stale; the update
/// kernel works those out again, and logs what it overwrites so that moves can be taken back.
class Accumulator {
 public:
  /// A state to go back to.
  struct Mark {
    size_t stones;
    size_t logged;
  };

  struct PlacedStone {
    Square square;
    Side side;
  };

  Accumulator(const Game& game, int towers);

  /// Leaves everything stale.
  void reset(const PatternBoard& board);

  void add(Square square, Side side);
  Mark mark() const { return {stones_.size(), logged_}; }

  /// Takes back the later stones. The next update begins by restoring what they overwrote.
  void returnTo(Mark mark);

  // The rest is for the kernels.

  const LinePatterns& patterns() const { return patterns_; }

  const CellLayout& layout() const { return layout_; }
  Lanes* cells(int tower) { return &lanes_[tower * towerSize_]; }
  const Lanes* cells(int tower) const { return &lanes_[tower * towerSize_]; }

  /// By row, for one third of the columns.
  Lanes* strips(int tower, int third) { return cells(tower) + layout_.size() + third * height_; }

  std::span<const uint16_t> staleCells() const { return {staleCells_.data(), staleCount_}; }
  std::span<const PlacedStone> newStones() const { return std::span(stones_).subspan(oldStones_); }

  /// One bit for each row.
  uint32_t staleStrips(int third) const { return staleStrips_[third]; }

  /// The end of the log. After it come `undone` entries to restore, the last one first. There is
  /// room for all that is stale.
  struct Log {
    Lanes** places;
    Lanes* values;
    size_t undone;
  };
  Log beginUpdate();
  void endUpdate(Log end);

 private:
  static constexpr int kMargin = (kPatternReach + 1) * (kSquaresPerRow + 1);

  void findStripsAround(const Game& game);

  int towers_;
  int height_;
  CellLayout layout_;
  int towerSize_;

  /// How far along its lines a stone changes cells. Shapes see further where overlines matter.
  int reach_;
  std::vector<std::array<uint32_t, 3>> stripsAround_;

  LinePatterns patterns_;
  std::array<uint8_t, kSquareCount + 2 * kMargin> isEmpty_{};
  std::vector<Lanes> lanes_;
  std::vector<PlacedStone> stones_;

  size_t oldStones_ = 0;
  std::vector<uint16_t> staleCells_;
  size_t staleCount_ = 0;
  std::array<uint32_t, 3> staleStrips_{};

  std::vector<Lanes*> loggedPlaces_;
  std::vector<Lanes> loggedValues_;
  size_t logged_ = 0;
  size_t undone_ = 0;
};

}  // namespace kinrow::large
