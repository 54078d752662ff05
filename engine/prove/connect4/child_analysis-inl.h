// Included once for each instruction set, like board_lanes-inl.h.
#if defined(KINROW_CHILD_ANALYSIS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KINROW_CHILD_ANALYSIS_INL_H
#undef KINROW_CHILD_ANALYSIS_INL_H
#else
#define KINROW_CHILD_ANALYSIS_INL_H
#endif

#include "engine/prove/connect4/lines-inl.h"
#include "engine/prove/connect4/parameters.h"
#include "engine/prove/score.h"

HWY_BEFORE_NAMESPACE();
namespace kinrow::HWY_NAMESPACE {

/// A count is small, so 16-bit multiplication, which every instruction set has, is enough.
HWY_INLINE WordVector times(int weight, WordVector count) {
  const hn::Repartition<int16_t, decltype(kWordTag)> shorts;
  return hn::BitCast(kWordTag, hn::BitCast(shorts, count) * hn::Set(shorts, weight));
}

template <class Board>
HWY_INLINE WordVector ifAny(int weight, Board cells) {
  return hn::IfThenZeroElse(cells.isZero(), everyLane(weight));
}

/// The position after my move in each lane, with the opponent to reply.
template <class Word, bool kFour>
class ChildLanes {
 public:
  using Board = BoardLanes<Word>;

  HWY_INLINE ChildLanes(const GravityBitboard<Word>& geometry, const Connect4Node<Word>& node,
                        Board move)
      : geometry_(geometry),
        lines_{geometry.height, geometry.k},
        node_(node),
        move_(move),
        mine_(Board::all(node.mine) | move),
        empty_(Board::all(geometry.cells ^ node.occupied) ^ move),
        playable_((Board::all(node.occupied + geometry.bottom) + move) & empty_),
        threats_(lines_.threats(mine_) & empty_),
        claimed_(followUpCells()),
        claimedLines_(lines_.allStarts(mine_ | claimed_)) {}

  HWY_INLINE Board threats() const { return threats_; }

  /// As safeMovesAgainst.
  HWY_INLINE Board safeReplies() const {
    const Board blocks = threats_ & playable_;
    const Board replies = blocks | playable_.onlyIf(blocks.isZero());
    return replies.without(threats_ >> 1).onlyIf((blocks & (blocks - Board::all(1))).isZero());
  }

  /// A score that I am sure of. If the cells that I do not claim give the opponent no line, I hold
  /// a draw, and win if mine make a line: at the latest when only the cells from my claimed
  /// threats upwards are left.
  HWY_INLINE WordVector floor(Board replies) const {
    const Board unreachable = upwardsFrom(threats_ & claimed_);
    const Board theirs = Board::all(node_.occupied ^ node_.mine);
    const Board theirLines = lines_.allStarts(theirs | empty_.without(claimed_ | unreachable));
    const WordVector held = hn::IfThenElse(unreachable.isZero(), ifAny(1, claimedLines_),
                                           hn::ShiftRight<1>(unreachable.count() + everyLane(1)));
    const WordVector score =
        hn::IfThenElse(theirLines.isZero(), held, everyLane(-winScore(node_.empties - 3)));
    return hn::IfThenElse(replies.isZero(), everyLane(winScore(node_.empties - 2)), score);
  }

  /// How likely the move is to be best. It only orders moves, so it need not be right.
  HWY_INLINE WordVector rating() const {
    const Board live = threats_.without(upwardsFrom(Board::all(node_.theirThreats) & empty_) << 1);
    return times(kRatingOfLiveThreat, live.count()) + times(kRatingOfTwo, twoCount()) +
           ifAny(kRatingOfForcing, threats_ & playable_) +
           ifAny(kRatingOfNearThreat, threats_ & playable_ << 1) +
           ifAny(kRatingOfClaimedLine, claimedLines_) +
           ifAny(kRatingOfTopRow, move_ & Board::all(geometry_.guards >> 1));
  }

 private:
  /// The parity bound. Suppose that I always answer in the column just played. That gives me every
  /// second cell, counted down from the top. If one of those is playable now, the opponent may take
  /// it, and I answer with another such cell: with an even number of cells empty, they pair up.
  /// With an odd number I need a threat on one of the other rows, and take those rows in its
  /// column: the game ends there before the opponent gets the spare cell at its top.
  /// Sound for every height and K.
  HWY_INLINE Board followUpCells() const {
    const Board rows = Board::all(geometry_.topParityRows);
    const Board notPlayable = empty_ ^ playable_;
    if (node_.empties % 2 != 0) return rows & notPlayable;
    const Board spareThreats = (threats_ & notPlayable).without(rows);
    const Board threat = spareThreats.without(spareThreats - Board::all(1));
    const Board guard = (Board::all(geometry_.cells) + threat) & Board::all(geometry_.guards);
    const Board column = guard - (guard >> geometry_.height);
    return ((rows ^ column) & notPlayable).onlyIf(hn::Not(threat.isZero()));
  }

  /// In each column, the lowest of these cells and everything above it.
  HWY_INLINE Board upwardsFrom(Board cells) const {
    return ((Board::all(geometry_.guards) - cells) | cells) & empty_;
  }

  HWY_INLINE WordVector twoCount() const {
    const auto twos = [&](int step) HWY_ATTR { return lines_.twos(mine_, mine_ | empty_, step); };
    // The two diagonals start from opposite sides, so they can share a word and seldom collide.
    return twos(geometry_.height + 1).count() +
           (twos(geometry_.height) | twos(geometry_.height + 2)).count();
  }

  const GravityBitboard<Word>& geometry_;
  Lines<Word, kFour> lines_;
  const Connect4Node<Word>& node_;
  Board move_;
  Board mine_;
  Board empty_;
  Board playable_;
  Board threats_;
  Board claimed_;
  Board claimedLines_;
};

/// Analyses all the children of a node at once, one in each vector lane.
template <class Word, bool kFour>
HWY_INLINE void analyseChildren(const Connect4Layout<Word>& layout, const Connect4Node<Word>& node,
                                int threshold, Children<Word>& HWY_RESTRICT children) {
  using Board = BoardLanes<Word>;
  const hn::RebindToSigned<decltype(kWordTag)> signedTag;
  children.sufficientColumns = 0;
  for (int first = 0; first < layout.width; first += kLaneCount) {
    const Board move = Board::all(node.safeMoves) & Board::load(layout.columnCells, first);
    const uint32_t safe = laneBits(hn::Not(move.isZero())) << first;
    if (safe == 0) continue;
    const ChildLanes<Word, kFour> child(layout, node, move);
    const Board replies = child.safeReplies();
    const auto floor = hn::BitCast(signedTag, child.floor(replies));
    const auto reached = hn::RebindMask(kWordTag, floor > hn::Set(signedTag, threshold - 1));
    children.sufficientColumns = laneBits(reached) << first & safe;
    if (children.sufficientColumns != 0) {
      hn::Store(floor, signedTag, &children.floor[first]);
      return;
    }
    child.threats().store(children.threats, first);
    replies.store(children.safeReplies, first);
    WordVector rating = hn::Load(kWordTag, &layout.baseRating[first]);
    if (hasSeveralBits(node.safeMoves)) rating += hn::ShiftLeft<kColumnBits>(child.rating());
    hn::Store(rating, kWordTag, &children.rating[first]);
  }
}

}  // namespace kinrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
