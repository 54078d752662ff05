// Included once for each instruction set, like board_lanes-inl.h.
#if defined(KINROW_LINES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KINROW_LINES_INL_H
#undef KINROW_LINES_INL_H
#else
#define KINROW_LINES_INL_H
#endif

#include "engine/prove/connect4/board_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kinrow::HWY_NAMESPACE {

/// The cells that complete four in a row along one step: two stones on one side of the cell, and a
/// third beyond them or on the other side.
template <class Board>
HWY_INLINE Board completingFour(Board stones, int step) {
  const Board behind = stones << step;
  const Board ahead = stones >> step;
  const Board twoBehind = behind & behind << step;
  const Board twoAhead = ahead & ahead >> step;
  return (twoBehind & (twoBehind << step | ahead)) | (twoAhead & (twoAhead >> step | behind));
}

/// The same for any K: n stones behind the cell and K - 1 - n ahead of it, for some n.
template <class Board>
Board completingK(Board stones, int step, int k) {
  Board behind[kMaxK];
  behind[1] = stones << step;
  for (int n = 2; n < k; ++n) behind[n] = (behind[n - 1] & stones) << step;
  Board cells = behind[k - 1];
  Board ahead = stones >> step;
  for (int n = k - 2; n > 0; --n) {
    cells = cells | (behind[n] & ahead);
    ahead = (ahead & stones) >> step;
  }
  return cells | ahead;
}

/// The lines of one word size. kFour compiles the usual K = 4 without loops.
template <class Word, bool kFour>
struct Lines {
  using Board = BoardLanes<Word>;

  HWY_INLINE Board completing(Board stones, int step) const {
    return kFour ? completingFour(stones, step) : completingK(stones, step, k);
  }

  /// The first cell of each line that lies wholly within `cells`.
  HWY_INLINE Board starts(Board cells, int step) const {
    if constexpr (kFour) {
      const Board pairs = cells & cells >> step;
      return pairs & pairs >> 2 * step;
    }
    for (int length = 1; length < k; ++length) cells = cells & cells >> step;
    return cells;
  }

  HWY_INLINE Board allStarts(Board cells) const {
    return starts(cells, 1) | starts(cells, height) | starts(cells, height + 1) |
           starts(cells, height + 2);
  }

  /// A column has no stone above an empty cell, so only its top can complete it.
  HWY_INLINE Board threats(Board stones) const {
    Board tops = stones;
    for (int length = 2; length < (kFour ? 4 : k); ++length) tops = tops & tops << 1;
    return tops << 1 | completing(stones, height) | completing(stones, height + 1) |
           completing(stones, height + 2);
  }

  /// The lines within `room` that have two of the stones in their first four cells.
  HWY_INLINE Board twos(Board stones, Board room, int step) const {
    const Board any = stones | stones >> step;
    const Board both = stones & stones >> step;
    if constexpr (!kFour) return both & starts(room, step);
    return (both | both >> 2 * step | (any & any >> 2 * step)) & starts(room, step);
  }

  int height;
  int k;
};

}  // namespace kinrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
