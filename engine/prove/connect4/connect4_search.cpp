#include "engine/prove/connect4/connect4_search.h"

#include "engine/base/assertion.h"
#include "engine/prove/connect4/column_queue.h"
#include "engine/prove/connect4/shared_path.h"
#include "engine/prove/exact/narrow_table.h"
#include "engine/prove/exact/wide_table.h"
#include "engine/prove/hash_division.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/prove/connect4/connect4_search.cpp"
#include <hwy/foreach_target.h>

#include "engine/platform/kernel_choice.h"
#include "engine/prove/connect4/child_analysis-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kinrow::HWY_NAMESPACE {
namespace {

template <class Table, bool kFour>
class Connect4Search final : public ExactSearch {
 public:
  Connect4Search(const Game& game, const Book* book, Table main, Table near, AbdadaMarks* marks)
      : layout_(game),
        mainTable_(main),
        nearTable_(near),
        marks_(marks),
        book_(book),
        fewestEmptiesInBook_(game.cellCount() - (book != nullptr ? book->mostStones() : 0)),
        fewestEmptiesMirrored_(
            std::min(fewestEmptiesInBook_, game.cellCount() - kMostStonesMirrored)) {}

  std::optional<Bound> test(const Position& position, int threshold,
                            NodeCounter& counter) override {
    const Word mine = layout_.stonesOf(position, position.toMove());
    const Word theirs = layout_.stonesOf(position, opponent(position.toMove()));
    const Word playable = layout_.playable(mine | theirs);
    const Word threats = completingCells(theirs) & layout_.cells & ~(mine | theirs);
    const Node root{mine, mine | theirs, threats, safeMovesAgainst(threats, playable),
                    position.emptyCount()};

    Choice choice{};
    if (const Word wins = completingCells(mine) & playable) {
      choice = {winScore(root.empties), layout_.firstColumn(wins)};
    } else if (root.safeMoves == 0) {
      const Word blocks = threats & playable;
      choice = {-winScore(root.empties - 1), layout_.firstColumn(blocks != 0 ? blocks : playable)};
    } else {
      counter_ = &counter;
      choice = choose(root, threshold);
      if (counter.isStopped()) return std::nullopt;
    }
    return Bound{choice.score, {choice.column, position.columnHeight(choice.column)}};
  }

 private:
  using Word = typename Table::Key;
  using Node = Connect4Node<Word>;
  using Place = typename Table::Place;
  using Places = std::array<Place, kColumnLanes>;

  /// A bound as in Bound, and the column that secures it.
  struct Choice {
    int score;
    int column;
  };

  /// The negamax step: does some move score at least `threshold`?
  HWY_NOINLINE HWY_FLATTEN Choice choose(const Node& node, int threshold) {
    if (counter_->tick()) return {0, 0};
    const bool useTable = node.empties > kFewestEmptiesInTable;
    KINROW_ASSERT(node.empties <= kFewestEmptiesInMainTable || isConsistent(node));
    Places places;
    if (useTable) locateChildren(node, places);

    Children<Word> children;
    analyseChildren<Word, kFour>(layout_, node, threshold, children);
    if (children.sufficientColumns != 0) {
      const int column = std::countr_zero(children.sufficientColumns);
      return {static_cast<int>(children.floor[column]), column};
    }
    // No move wins on my next turn, or its floor would have been sufficient.
    if (threshold > winScore(node.empties - 4)) {
      return {std::min(threshold - 1, winScore(node.empties - 2)), 0};
    }
    return useTable ? searchWithTable(node, children, threshold, places)
                    : searchPlainly(node, children, threshold);
  }

  Choice searchPlainly(const Node& node, const Children<Word>& children, int threshold) {
    ColumnQueue queue;
    for (Word moves = node.safeMoves; moves != 0; moves &= moves - 1) {
      queue.pushIf(true, children.rating[layout_.firstColumn(moves)]);
    }
    int best = -ScoreRange::kUnbounded;
    while (!queue.empty()) {
      const int column = ColumnQueue::columnOf(queue.pop());
      const int score = -choose(childOf(node, children, column), 1 - threshold).score;
      if (score >= threshold) return {score, column};
      best = std::max(best, score);
    }
    return {best, 0};
  }

  /// Enhanced transposition cutoffs: one child's entry may settle the question before any search.
  Choice searchWithTable(const Node& node, const Children<Word>& children, int threshold,
                         const Places& places) {
    ColumnQueue queue;
    int best = -ScoreRange::kUnbounded;
    for (Word moves = node.safeMoves; moves != 0; moves &= moves - 1) {
      const int column = layout_.firstColumn(moves);
      const ScoreRange known = -probe(places[column], node.empties - 1);
      if (known.lower >= threshold) return {known.lower, column};
      const bool refuted = known.upper < threshold;
      best = std::max(best, refuted ? known.upper : best);
      queue.pushIf(!refuted, children.rating[column]);
    }

    const bool shared = marks_ != nullptr && node.empties >= kFewestEmptiesToShare;
    for (bool first = true; !queue.empty(); first = false) {
      const uint32_t rating = queue.pop();
      const int column = ColumnQueue::columnOf(rating);
      const Place& place = places[column];
      if (shared && !first && !ColumnQueue::wasDeferred(rating) && marks_->isBusy(markOf(place))) {
        queue.defer(rating);
        continue;
      }
      const Node child = childOf(node, children, column);
      const int score = -(shared ? testShared(child, place, 1 - threshold)
                                 : testAndStore(child, place, 1 - threshold));
      if (score >= threshold || isUnwinding()) return {score, column};
      best = std::max(best, score);
    }
    return {best, 0};
  }

  int testAndStore(const Node& node, const Place& place, int threshold) {
    const uint64_t before = counter_->count();
    const int score = choose(node, threshold).score;
    if (isUnwinding()) return 0;
    Table::store(place, ScoreRange::fromBound(score, threshold), counter_->count() - before);
    return score;
  }

  /// Another thread may finish this node, or one above it, first.
  HWY_NOINLINE int testShared(const Node& node, const Place& place, int threshold) {
    path_.enter(place, threshold);
    int score = 0;
    if (!path_.isOvertaken()) {
      marks_->setBusy(markOf(place));
      score = testAndStore(node, place, threshold);
      marks_->clear(markOf(place));
    }
    return path_.leave(score);
  }

  bool isUnwinding() const { return counter_->isStopped() || path_.isOvertaken(); }

  /// The entries arrive from memory while the children are analysed.
  void locateChildren(const Node& node, Places& places) const {
    const Table table = node.empties > kFewestEmptiesInMainTable ? mainTable_ : nearTable_;
    const Word unmoved = layout_.key(node.occupied ^ node.mine, node.occupied);
    for (Word moves = node.safeMoves; moves != 0; moves &= moves - 1) {
      Word key = unmoved + lowestBit(moves);
      if (node.empties > fewestEmptiesMirrored_) [[unlikely]] {
        key = layout_.canonical(key);
      }
      places[layout_.firstColumn(moves)] = table.locate(key);
    }
  }

  ScoreRange probe(const Place& place, int empties) const {
    if (empties >= fewestEmptiesInBook_) [[unlikely]] {
      if (const std::optional<int> score = book_->find(place.key)) return {*score, *score};
    }
    return Table::find(place);
  }

  Node childOf(const Node& node, const Children<Word>& children, int column) const {
    return {node.occupied ^ node.mine, node.occupied | (node.safeMoves & layout_.columns[column]),
            children.threats[column], children.safeReplies[column], node.empties - 1};
  }

  /// Whether what the vector code has passed down equals a recomputation. Most nodes lie near the
  /// end of the game, and would take twice as long if they were asked.
  bool isConsistent(const Node& node) const {
    const Word threats =
        completingCells(node.occupied ^ node.mine) & layout_.cells & ~node.occupied;
    const Word playable = layout_.playable(node.occupied);
    return node.theirThreats == threats && node.safeMoves == safeMovesAgainst(threats, playable) &&
           (completingCells(node.mine) & playable) == 0;
  }

  Word completingCells(Word stones) const {
    Word cells = 0;
    for (const int step : {1, layout_.height, layout_.height + 1, layout_.height + 2}) {
      cells |= kFour ? completingFour(stones, step) : completingK(stones, step, layout_.k);
    }
    return cells;
  }

  static uint64_t markOf(const Place& place) {
    return lowHalf(place.key) + highHalf(place.key) * kGoldenMultiplier;
  }

  Connect4Layout<Word> layout_;
  Table mainTable_;
  Table nearTable_;
  AbdadaMarks* marks_;
  SharedPath<Table> path_;
  const Book* book_;
  int fewestEmptiesInBook_;
  int fewestEmptiesMirrored_;
  NodeCounter* counter_ = nullptr;
};

template <class Table>
std::unique_ptr<ExactSearch> makeSearch(const Game& game, const Book* book, Table main, Table near,
                                        AbdadaMarks* marks) {
  if (game.k() == 4)
    return std::make_unique<Connect4Search<Table, true>>(game, book, main, near, marks);
  return std::make_unique<Connect4Search<Table, false>>(game, book, main, near, marks);
}

}  // namespace
}  // namespace kinrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinrow {

bool suitsConnect4Search(const Game& game) {
  return game.hasGravity() && packedBits(game) <= 128;
}

std::unique_ptr<ExactSearch> makeConnect4Search(const Game& game, const Resources& resources,
                                                int worker, AbdadaMarks* marks) {
  const int keyBits = packedBits(game);
  const auto [main, near] = divideForConnect4(resources.table, game, resources.pool.size(), worker);
  if (keyBits <= 64 && main.size() >= NarrowTable::fewestBytes(keyBits)) {
    const auto make = KINROW_CHOOSE_KERNEL(resources.instructions, makeSearch<NarrowTable>);
    return make(game, resources.book, {main, keyBits}, {near, keyBits}, marks);
  }
  const auto make = KINROW_CHOOSE_KERNEL(resources.instructions, makeSearch<WideTable>);
  return make(game, resources.book, WideTable(main), WideTable(near), marks);
}

}  // namespace kinrow
#endif
