#include "engine/prove/exact/generic_search.h"

#include <algorithm>
#include <functional>

#include "engine/base/assertion.h"
#include "engine/board/pattern_board.h"
#include "engine/board/rated_move.h"
#include "engine/board/symmetric_key.h"
#include "engine/prove/exact/wide_table.h"

namespace kinrow {
namespace {

/// A tiny board has few positions, and each page of the table that they were scattered over could
/// take milliseconds to touch.
std::span<std::byte> usefulPart(std::span<std::byte> table, const Game& game) {
  size_t bytes = 8;
  for (int cell = 0; cell < game.cellCount() && bytes < table.size(); ++cell) bytes *= 3;
  return table.first(std::min(std::max<size_t>(bytes, 4096), table.size()));
}

class GenericSearch final : public ExactSearch {
 public:
  GenericSearch(const Game& game, std::span<std::byte> table, AbdadaMarks* marks)
      : board_(game), key_(game), table_(usefulPart(table, game)), marks_(marks) {}

  std::optional<Bound> test(const Position& position, int threshold,
                            NodeCounter& counter) override {
    board_.reset(position);
    key_.reset(position);
    counter_ = &counter;
    const Uint128 rootKey = key_.key(position.toMove());
    const Choice choice = choose(threshold);
    KINROW_ASSERT(board_.moveCount() == 0 && key_.key(board_.toMove()) == rootKey);
    if (counter.isStopped()) return std::nullopt;
    return Bound{choice.score, cellOf(choice.move)};
  }

 private:
  struct Choice {
    int score;
    Square move;
  };

  /// Smaller subtrees are not worth dividing between threads.
  static constexpr int kFewestEmptiesShared = 12;

  /// What one pass over the empty cells finds.
  struct Survey {
    MoveList moves;
    Square win = kNoSquare;
    Square block = kNoSquare;
    int blockCount = 0;
    CellShapes anyShapes = 0;
  };

  int ratingOf(Square square) const {
    constexpr std::array<int, 16> kShapeWorth{0, 0, 1, 2, 3, 3, 5, 7, 9, 8, 10, 16, 18, 16, 90, 0};
    int rating = 0;
    for (int direction = 0; direction < 4; ++direction) {
      const Shape own = board_.shape(board_.toMove(), square, direction);
      const Shape theirs = board_.shape(opponent(board_.toMove()), square, direction);
      rating += 5 * kShapeWorth[static_cast<int>(own)] + 4 * kShapeWorth[static_cast<int>(theirs)];
    }
    return rating;
  }

  void survey(Survey& found) {
    const Side me = board_.toMove();
    LineBits emptyBelow = 0;
    for (int row = 0; row < board_.game().height(); ++row) {
      for (LineBits cells = board_.emptyInRow(row); cells != 0;) {
        const int column = popLowestIndex(cells);
        const Square square = squareOf({column, row});
        found.anyShapes |= board_.shapes(square);
        if ((emptyBelow >> column & 1) != 0) continue;
        if (board_.threat(me, square) == Threat::kFive) found.win = square;
        if (board_.threat(opponent(me), square) == Threat::kFive) {
          found.block = square;
          ++found.blockCount;
        }
        if (!board_.isForbidden(me, square)) found.moves.push(square);
      }
      if (board_.game().hasGravity()) emptyBelow = board_.emptyInRow(row);
    }
  }

  /// The negamax step: does some move score at least `threshold`?
  Choice choose(int threshold) {
    if (counter_->tick()) return {0, kNoSquare};
    const Side me = board_.toMove();
    const int empties = board_.empties();
    Survey found;
    survey(found);
    MoveList& moves = found.moves;
    if (found.win != kNoSquare) return {winScore(empties), found.win};
    if (moves.empty()) return {0, kNoSquare};

    ScoreRange range{-winScore(empties - 1), winScore(empties - 2)};
    if ((found.anyShapes & shapeBitsOf(me)) == 0) range.upper = 0;
    if ((found.anyShapes & shapeBitsOf(opponent(me))) == 0) range.lower = 0;

    // A threat must be blocked on its cell; but not in Caro, where closing the run also stops it.
    if (found.blockCount > 0 && !board_.game().closedRunFails()) {
      if (board_.isForbidden(me, found.block)) return {range.lower, moves[0]};
      if (found.blockCount > 1) return {range.lower, found.block};
      moves.clear();
      moves.push(found.block);
    }
    if (range.lower >= threshold) return {range.lower, moves[0]};
    if (range.upper < threshold) return {range.upper, moves[0]};

    const int skipped = orderMoves(moves, threshold);
    return searchMoves(moves, threshold, skipped);
  }

  /// Also drops the moves that are too slow for the threshold, and returns the most they can score.
  int orderMoves(MoveList& moves, int threshold) const {
    // Without gravity no reply can give me a winning cell, so to win next turn I must make a four.
    const int slowScore = winScore(board_.empties() - 4);
    const bool onlyFours = threshold > slowScore && !board_.game().hasGravity();
    int kept = 0;
    for (const Square square : moves) {
      const Threat made = board_.threat(board_.toMove(), square);
      if (!onlyFours || made >= Threat::kFour) {
        moves[kept++] = rated(square, ratingOf(square));
      }
    }
    moves.resize(kept);
    std::sort(moves.begin(), moves.end(), std::greater());
    return onlyFours ? slowScore : -ScoreRange::kUnbounded;
  }

  Choice searchMoves(MoveList& moves, int threshold, int bestScore) {
    const bool shared = marks_ != nullptr && board_.empties() >= kFewestEmptiesShared;
    int undeferred = moves.size();
    for (int at = 0; at < moves.size(); ++at) {
      const Square square = squareIn(moves[at]);
      const uint64_t mark = board_.keyAfter(square);
      if (shared && at > 0 && at < undeferred && marks_->isBusy(mark)) {
        std::rotate(&moves[at], &moves[at] + 1, moves.end());
        --undeferred;
        --at;
        continue;
      }
      if (shared) marks_->setBusy(mark);
      const int score = -testChild(square, 1 - threshold);
      if (shared) marks_->clear(mark);
      if (score >= threshold || counter_->isStopped()) return {score, square};
      bestScore = std::max(bestScore, score);
    }
    return {bestScore, kNoSquare};
  }

  int testChild(Square square, int threshold) {
    const Side mover = board_.toMove();
    KINROW_ASSERT(board_.isEmpty(square) && !board_.isForbidden(mover, square));
    key_.add(square, mover);
    const WideTable::Place place = table_.locate(key_.key(opponent(mover)));
    const ScoreRange known = WideTable::find(place);
    int score = known.lower >= threshold ? known.lower : known.upper;
    if (known.lower < threshold && known.upper >= threshold) {
      const uint64_t before = counter_->count();
      board_.play(square);
      score = choose(threshold).score;
      board_.undo();
      if (!counter_->isStopped()) {
        WideTable::store(place, ScoreRange::fromBound(score, threshold),
                         counter_->count() - before);
      }
    }
    key_.add(square, mover, -1);
    return score;
  }

  PatternBoard board_;
  SymmetricKey key_;
  WideTable table_;
  AbdadaMarks* marks_;
  NodeCounter* counter_ = nullptr;
};

}  // namespace

std::unique_ptr<ExactSearch> makeGenericSearch(const Game& game, std::span<std::byte> table,
                                               AbdadaMarks* marks) {
  return std::make_unique<GenericSearch>(game, table, marks);
}

}  // namespace kinrow
