#pragma once

#include <vector>

#include "engine/eval/large/accumulator.h"
#include "engine/eval/large/graph_state.h"

namespace kinrow::large {

class LargeEvaluator {
 public:
  LargeEvaluator(const Network& network, const PatternBoard& board)
      : network_(network),
        board_(board),
        accumulator_(board.game(), network.architecture.towers),
        graph_(board.game()),
        frames_(board.game().cellCount() + 1) {}

  void reset() {
    accumulator_.reset(board_);
    update(frames_[top_ = 0]);
    validMoves_ = 0;
  }

  void rewind() { validMoves_ = std::min(validMoves_, board_.moveCount()); }

  void prefetch(uint64_t key) const { __builtin_prefetch(&cache_[key % kCacheSize]); }

  int value() { return evaluation().points; }
  Risks risks() { return evaluation().risks; }
  double drawLogit() { return static_cast<double>(logits()[kDraw]) / kUnit / kUnit; }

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

  struct Evaluation {
    /// The high half of the position's key, made odd so that an unused entry matches none.
    uint32_t tag;

    int16_t points;
    Risks risks;
  };

  const Evaluation& evaluation() {
    Evaluation& entry = cache_[board_.key() % kCacheSize];
    if (const auto tag = static_cast<uint32_t>(board_.key() >> 32) | 1; entry.tag != tag) {
      const Logits all = logits();
      const auto risk = [&](Output output) {
        return static_cast<int8_t>(std::clamp(all[output] >> (2 * kShift - Risks::kShift),
                                              -Risks::kLargest, Risks::kLargest));
      };
      entry = {tag,
               static_cast<int16_t>(pointsOfLogit(all[kValue], 2 * kShift)),
               {risk(kUpside), risk(kDownside)}};
    }
    return entry;
  }

  Logits logits() { return network_.kernels.logits(network_.layers[board_.toMove()], hidden()); }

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
    network_.kernels.update(network_, board_, accumulator_, graph_, frame.hidden);
    frame.mark = accumulator_.mark();
    frame.moveCount = board_.moveCount();
  }

  const Network& network_;
  const PatternBoard& board_;
  Accumulator accumulator_;
  GraphState graph_;
  std::vector<Frame> frames_;
  int top_ = 0;

  /// Frames after more moves than this are of another line.
  int validMoves_ = 0;

  std::vector<Evaluation> cache_ = std::vector<Evaluation>(kCacheSize);
};

static_assert(Evaluator<LargeEvaluator>);

}  // namespace kinrow::large
