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
      : board_(game),
        key_(game),
        table_(usefulPart(table, game)),
        marks_(marks),
        hasPasses_(game.isRenju()),
        extraHorizon_(horizonOf(Position(game)) - game.cellCount()) {}

  std::optional<Bound> test(const Position& position, int threshold,
                            NodeCounter& counter) override {
    // After a pass, another draws.
    const int least = position.passes() > 0 ? 0 : -ScoreRange::kUnbounded;
    if (least >= threshold) return Bound{least, kPass};
    board_.reset(position);
    key_.reset(position);
    counter_ = &counter;
    [[maybe_unused]] const Uint128 rootKey = key_.key(position.toMove());
    const Choice choice = choose(threshold);
    KINROW_ASSERT(board_.moveCount() == 0 && key_.key(board_.toMove()) == rootKey);
    if (counter.isStopped()) return std::nullopt;
    return Bound{std::max(choice.score, least),
                 choice.move == kNoSquare ? kPass : cellOf(choice.move)};
  }

 private:
  struct Choice {
    int score;

    /// kNoSquare for a pass, or if no move reaches the threshold.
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

  int horizon() const { return board_.empties() + extraHorizon_; }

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
    const int empties = horizon();
    Survey found;
    survey(found);
    MoveList& moves = found.moves;
    if (found.win != kNoSquare) return {winScore(empties), found.win};
    if (board_.empties() == 0) return {0, kNoSquare};
    const auto anyMove = [&] { return moves.empty() ? kNoSquare : moves[0]; };

    ScoreRange range{-winScore(empties - 1), winScore(empties - 2)};
    if ((found.anyShapes & shapeBitsOf(me)) == 0) range.upper = 0;
    if ((found.anyShapes & shapeBitsOf(opponent(me))) == 0) range.lower = 0;

    // A threat must be blocked on its cell; but not in Caro, where closing the run also stops it.
    if (found.blockCount > 0 && !board_.game().closedRunFails()) {
      if (board_.isForbidden(me, found.block)) return {range.lower, anyMove()};
      if (found.blockCount > 1) return {range.lower, found.block};
      moves.clear();
      moves.push(found.block);
    }
    if (range.lower >= threshold) return {range.lower, anyMove()};
    if (range.upper < threshold) return {range.upper, anyMove()};

    const int skipped = orderMoves(moves, threshold);
    const Choice best = searchMoves(moves, threshold, skipped);
    if (!hasPasses_ || best.score >= threshold || found.blockCount > 0) return best;
    return {std::max(best.score, testPass(threshold)), kNoSquare};
  }

  /// Only the opponent's win can spoil a pass, so he is never tested for a second one.
  int testPass(int threshold) {
    if (threshold > 0 || counter_->isStopped()) return 0;
    const int replyThreshold = threshold == 0 ? 1 : 1 - threshold + horizon() % 2;
    const auto pass = [&] { board_.pass(); };
    return scoreOfPass(testReply(replyThreshold, pass, pass), horizon());
  }

  /// Also drops the moves that are too slow for the threshold, and returns the most they can score.
  int orderMoves(MoveList& moves, int threshold) const {
    // Without gravity no reply can give me a winning cell, so to win next turn I must make a four.
    const int slowScore = winScore(horizon() - 4);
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
    const int score = testReply(
        threshold, [&] { board_.play(square); }, [&] { board_.undo(); });
    key_.add(square, mover, -1);
    return score;
  }

  /// The key has the move already. The board gets it only if the table does not settle the test.
  int testReply(int threshold, const auto& play, const auto& undo) {
    const Uint128 key = key_.key(opponent(board_.toMove()));
    // The checkpoints of 1.0.0 hold Renju's scores without passes, under the plain keys.
    const WideTable::Place place = table_.locate(hasPasses_ ? ~key : key);
    const ScoreRange known = WideTable::find(place);
    if (known.lower >= threshold) return known.lower;
    if (known.upper < threshold) return known.upper;
    const uint64_t before = counter_->count();
    play();
    const int score = choose(threshold).score;
    undo();
    if (!counter_->isStopped()) {
      WideTable::store(place, ScoreRange::fromBound(score, threshold), counter_->count() - before);
    }
    return score;
  }

  PatternBoard board_;
  SymmetricKey key_;
  WideTable table_;
  AbdadaMarks* marks_;
  bool hasPasses_;
  int extraHorizon_;
  NodeCounter* counter_ = nullptr;
};

}  // namespace

std::unique_ptr<ExactSearch> makeGenericSearch(const Game& game, std::span<std::byte> table,
                                               AbdadaMarks* marks) {
  return std::make_unique<GenericSearch>(game, table, marks);
}

}  // namespace kinrow
