#include "engine/prove/drop/drop_search.h"

#include "engine/prove/drop/child_analysis.h"
#include "engine/prove/drop/parameters.h"
#include "engine/prove/narrow_table.h"
#include "engine/prove/wide_table.h"

namespace kinrow {
namespace {

/// The moves that are still to be searched, as promises.
class ColumnQueue {
 public:
  static int columnOf(uint32_t promise) { return static_cast<int>(promise % (1 << kColumnBits)); }
  static bool wasDeferred(uint32_t promise) { return promise >> kColumnBits == 0; }

  bool empty() const { return size_ == 0; }

  void pushIf(bool wanted, uint32_t promise) {
    promises_[size_] = promise;
    size_ += wanted ? 1 : 0;
  }

  /// Puts a move back, behind all the others.
  void defer(uint32_t promise) { pushIf(true, columnOf(promise)); }

  /// Most nodes end after one move, so sorting them all would be wasted.
  uint32_t pop() {
    uint32_t best = promises_[--size_];
    for (int at = 0; at < size_; ++at) {
      const uint32_t other = promises_[at];
      promises_[at] = std::min(other, best);
      best = std::max(other, best);
    }
    return best;
  }

 private:
  std::array<uint32_t, kColumnLanes> promises_;
  int size_ = 0;
};

template <class Word, class Table>
class DropSearch final : public ExactSearch {
 public:
  DropSearch(const Game& game, const Workshop& workshop, Table main, Table near, WorkMarks* marks)
      : analyser_(game, workshop.instructions),
        mainTable_(main),
        nearTable_(near),
        marks_(marks),
        book_(workshop.book),
        fewestEmptiesInBook_(game.cellCount() - (book_ != nullptr ? book_->mostStones() : 0)),
        fewestEmptiesMirrored_(
            std::min(fewestEmptiesInBook_, game.cellCount() - kMostStonesMirrored)) {}

  std::optional<Bound> test(const Position& position, int threshold,
                            NodeCounter& counter) override {
    const Word mine = geometry().stonesOf(position, position.toMove());
    const Word theirs = geometry().stonesOf(position, opponent(position.toMove()));
    const Word occupied = mine | theirs;
    const Word playable = geometry().playable(occupied);
    const Word threats = analyser_.threats(theirs, occupied);
    const Node root{mine, occupied, threats, safeMovesAgainst(threats, playable),
                    position.emptyCount()};
    const auto bound = [&](int score, Word moves) {
      int column = 0;
      while ((moves & geometry().columns[column]) == 0) ++column;
      return Bound{score, {column, position.columnHeight(column)}};
    };

    if (const Word wins = analyser_.threats(mine, occupied) & playable) {
      return bound(winScore(root.empties), wins);
    }
    if (root.safeMoves == 0) {
      const Word blocks = threats & playable;
      return bound(-winScore(root.empties - 1), blocks != 0 ? blocks : playable);
    }
    counter_ = &counter;
    const Choice choice = choose(root, threshold);
    if (counter.isStopped()) return std::nullopt;
    return bound(choice.score, geometry().columns[choice.column]);
  }

 private:
  using Node = DropNode<Word>;
  using Keys = std::array<Word, kColumnLanes>;

  /// A bound as in Bound, and the column that secures it.
  struct Choice {
    int score;
    int column;
  };

  /// The negamax step: does some move score at least `threshold`?
  Choice choose(const Node& node, int threshold) {
    if (counter_->tick()) return {0, 0};
    Table* const table = tableForChildren(node);
    Keys keys;
    if (table != nullptr) prefetchChildren(node, *table, keys);

    Children<Word> children;
    analyser_.analyse(node, threshold, children);
    if (children.sufficientColumns != 0) {
      const int column = std::countr_zero(children.sufficientColumns);
      return {static_cast<int>(children.floor[column]), column};
    }
    // No move wins on my next turn, or its floor would have been sufficient.
    if (threshold > winScore(node.empties - 4)) {
      return {std::min(threshold - 1, winScore(node.empties - 2)), 0};
    }
    return table != nullptr ? searchWithTable(node, children, threshold, *table, keys)
                            : searchPlainly(node, children, threshold);
  }

  Choice searchPlainly(const Node& node, const Children<Word>& children, int threshold) {
    ColumnQueue queue;
    for (uint32_t columns = children.safeColumns; columns != 0;) {
      queue.pushIf(true, children.promise[popLowestIndex(columns)]);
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

  /// Looks every child up before searching any: one of them may settle the question for free.
  Choice searchWithTable(const Node& node, const Children<Word>& children, int threshold,
                         Table& table, const Keys& keys) {
    ColumnQueue queue;
    int best = -ScoreRange::kUnbounded;
    for (uint32_t columns = children.safeColumns; columns != 0;) {
      const int column = popLowestIndex(columns);
      const ScoreRange known = -recall(table, keys[column], node.empties - 1);
      if (known.lower >= threshold) return {known.lower, column};
      const bool refuted = known.upper < threshold;
      best = std::max(best, refuted ? known.upper : best);
      const int bonus = known.lower > -Table::kScoreLimit ? kPromiseOfPastSuccess : 0;
      queue.pushIf(!refuted, children.promise[column] + (bonus << kColumnBits));
    }

    const bool shared = marks_ != nullptr && node.empties >= kFewestEmptiesToShare;
    for (bool first = true; !queue.empty(); first = false) {
      const uint32_t promise = queue.pop();
      const int column = ColumnQueue::columnOf(promise);
      const Word key = keys[column];
      if (shared && !first && !ColumnQueue::wasDeferred(promise) && marks_->isTaken(markOf(key))) {
        queue.defer(promise);
        continue;
      }
      const Node child = childOf(node, children, column);
      const int score = -(shared ? testShared(child, key, 1 - threshold, table)
                                 : testAndStore(child, key, 1 - threshold, table));
      if (score >= threshold || counter_->isStopped()) return {score, column};
      best = std::max(best, score);
    }
    return {best, 0};
  }

  int testAndStore(const Node& node, Word key, int threshold, Table& table) {
    const uint64_t before = counter_->count();
    const int score = choose(node, threshold).score;
    if (counter_->isStopped()) return 0;
    table.store(key, ScoreRange::fromBound(score, threshold), counter_->count() - before);
    return score;
  }

  /// Another thread may have finished the node since it was looked up.
  int testShared(const Node& node, Word key, int threshold, Table& table) {
    const ScoreRange known = table.find(key);
    if (known.lower >= threshold) return known.lower;
    if (known.upper < threshold) return known.upper;
    marks_->take(markOf(key));
    const int score = testAndStore(node, key, threshold, table);
    marks_->release(markOf(key));
    return score;
  }

  /// A forced move is played inline: the entry of the node before it does for both.
  Table* tableForChildren(const Node& node) {
    if (node.empties > fewestEmptiesInBook_) return &mainTable_;
    if (node.empties <= kFewestEmptiesInTable ||
        (!kForcedUsesTable && !hasSeveralBits(node.safeMoves)))
      return nullptr;
    return node.empties > kFewestEmptiesInMainTable ? &mainTable_ : &nearTable_;
  }

  /// The entries arrive from memory while the children are analysed.
  void prefetchChildren(const Node& node, const Table& table, Keys& keys) const {
    const Word unmoved = geometry().key(node.occupied ^ node.mine, node.occupied);
    for (int column = 0; column < geometry().width; ++column) {
      const Word move = moveIn(node, column);
      keys[column] = move != 0 ? unmoved + move : 0;
      if (node.empties > fewestEmptiesMirrored_) [[unlikely]] {
        keys[column] = geometry().canonical(keys[column]);
      }
      table.prefetch(keys[column]);
    }
  }

  ScoreRange recall(const Table& table, Word key, int empties) const {
    if (empties >= fewestEmptiesInBook_) [[unlikely]] {
      if (const std::optional<int> score = book_->find(key)) return {*score, *score};
    }
    return table.find(key);
  }

  const DropGeometry<Word>& geometry() const { return analyser_.geometry; }
  static uint64_t markOf(Word key) { return lowHalf(key) + highHalf(key) * kGoldenMultiplier; }

  Word moveIn(const Node& node, int column) const {
    return node.safeMoves & geometry().columns[column];
  }

  Node childOf(const Node& node, const Children<Word>& children, int column) const {
    return {node.occupied ^ node.mine, node.occupied | moveIn(node, column),
            children.threats[column], children.safeReplies[column], node.empties - 1};
  }

  ChildAnalyser<Word> analyser_;
  Table mainTable_;
  Table nearTable_;
  WorkMarks* marks_;
  const Book* book_;
  int fewestEmptiesInBook_;
  int fewestEmptiesMirrored_;
  NodeCounter* counter_ = nullptr;
};

}  // namespace

bool suitsDropSearch(const Game& game) {
  return game.hasGravity() && packedBits(game) <= 128;
}

std::unique_ptr<ExactSearch> makeDropSearch(const Game& game, const Workshop& workshop, int worker,
                                            WorkMarks* marks) {
  // Each worker has a near table of its own, if the memory can spare it.
  const int keyBits = packedBits(game);
  size_t nearBytes = size_t{1024} * kNearTableKilobytes;
  if (keyBits <= 64) nearBytes = std::max(nearBytes, NarrowTable::fewestBytes(keyBits));
  if (nearBytes * workshop.pool.size() > workshop.table.size() / 4) nearBytes = 0;
  const auto main = workshop.table.subspan(nearBytes * workshop.pool.size());
  const auto near = nearBytes > 0 ? workshop.table.subspan(nearBytes * worker, nearBytes) : main;

  if (keyBits <= 64 && main.size() >= NarrowTable::fewestBytes(keyBits)) {
    return std::make_unique<DropSearch<uint64_t, NarrowTable>>(
        game, workshop, NarrowTable(main, keyBits), NarrowTable(near, keyBits), marks);
  }
  return std::make_unique<DropSearch<Uint128, WideTable>>(game, workshop, WideTable(main),
                                                          WideTable(near), marks);
}

}  // namespace kinrow
