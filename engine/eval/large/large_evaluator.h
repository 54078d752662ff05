#pragma once

#include <vector>

#include "engine/eval/large/accumulator.h"

namespace kinrow::large {

class LargeEvaluator {
 public:
  LargeEvaluator(const Network& network, const PatternBoard& board)
      : network_(network),
        board_(board),
        accumulator_(board.game(), network.architecture.towers),
        frames_(board.game().cellCount() + 1) {}

  void reset() {
    accumulator_.reset(board_);
    update(frames_[top_ = 0]);
    validMoves_ = 0;
  }

  void rewind() { validMoves_ = std::min(validMoves_, board_.moveCount()); }

  int value() {
    uint64_t& entry = cache_[board_.key() % kCacheSize];
    if ((entry ^ board_.key()) >> 16 != 0 || entry == 0) {
      const int points = pointsOfLogit(logit(Head<int16_t>::kValue), 2 * kShift);
      entry = board_.key() >> 16 << 16 | static_cast<uint16_t>(points);
    }
    return static_cast<int16_t>(entry);
  }

  double drawLogit() { return static_cast<double>(logit(Head<int16_t>::kDraw)) / kUnit / kUnit; }

  void rate(MoveList& moves, RecentMoves recent) {
    network_.kernels.rate(network_, board_, accumulator_, hidden(), recent, moves);
  }

 private:
  static constexpr size_t kCacheSize = 1 << 15;

  /// A position on the way from the root that has been evaluated.
  struct Frame {
    Hidden hidden;
    Accumulator::Mark mark;
    int moveCount;
  };

  int32_t logit(Head<int16_t>::Output output) {
    return network_.kernels.logit(network_.layers[board_.toMove()], hidden(), output);
  }

  /// All the moves since the last frame take one update, so a run of forced moves is cheap.
  const Hidden& hidden() {
    while (frames_[top_].moveCount > validMoves_) --top_;
    accumulator_.returnTo(frames_[top_].mark);
    if (frames_[top_].moveCount < board_.moveCount()) {
      for (int move = frames_[top_].moveCount; move < board_.moveCount(); ++move) {
        const Square square = board_.changesOf(move).front().square;
        accumulator_.add(square, board_.ownerOf(square));
      }
      update(frames_[++top_]);
    }
    validMoves_ = board_.moveCount();
    return frames_[top_].hidden;
  }

  void update(Frame& frame) {
    network_.kernels.update(network_, board_, accumulator_, frame.hidden);
    frame.mark = accumulator_.mark();
    frame.moveCount = board_.moveCount();
  }

  const Network& network_;
  const PatternBoard& board_;
  Accumulator accumulator_;
  std::vector<Frame> frames_;
  int top_ = 0;

  /// Frames after more moves than this are of another line.
  int validMoves_ = 0;

  /// An evaluation cache: most of a position's key, and its value in the low 16 bits.
  std::vector<uint64_t> cache_ = std::vector<uint64_t>(kCacheSize);
};

static_assert(Evaluator<LargeEvaluator>);

}  // namespace kinrow::large
