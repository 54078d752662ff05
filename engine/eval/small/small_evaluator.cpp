#include "engine/eval/small/small_evaluator.h"

namespace kinrow::small {

void SmallEvaluator::reset() {
  FixedVector<PatternBoard::Change, kMaxCells> fromNothing;
  for (int index = 0; index < board_.game().cellCount(); ++index) {
    fromNothing.push({0, board_.shapes(squareOf(board_.game().cellAt(index))), 0, {}});
  }
  network_.kernels.accumulate(network_, {}, {fromNothing.begin(), fromNothing.end()}, sums_[0]);
  upToDate_ = 0;
}

}  // namespace kinrow::small
