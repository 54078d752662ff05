#include "engine/study/deepening.h"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "engine/database/knowledge.h"
#include "engine/study/searches.h"

namespace kinrow::study {
namespace {

using database::Knowledge;
using database::KnownMove;

constexpr Milliseconds kUsualDeepeningTime{1000};

// In points.
constexpr int kPlyPrice = 25;
constexpr int kWideningPrice = 60;
constexpr int kUnratedDrop = 100;
constexpr int kLargestUsefulScore = 2000;

constexpr int kNothingToDo = std::numeric_limits<int>::max() / 2;

/// The part of the stored tree that this run has been to.
struct Branch {
  Cell move = kPass;

  /// What the move gives away against its best sibling.
  int drop = 0;

  /// Of the cheapest work at or below it.
  int cost = 0;
  bool isLoaded = false;

  /// The moves that are stored and not proved.
  std::vector<Branch> branches{};

  /// The moves that are not stored, and the cost of searching them.
  std::vector<Cell> others{};
  int wideningCost = kNothingToDo;

  int price() const { return drop + kPlyPrice + cost; }
};

int usefulScore(const Line& line) {
  return std::clamp(line.score.points, -kLargestUsefulScore, kLargestUsefulScore);
}

const KnownMove& bestKnownMove(const Knowledge& known) {
  return *std::ranges::min_element(known.moves, database::isBetter, &KnownMove::line);
}

class Deepener {
 public:
  Deepener(Engine& engine, database::Database& database, const GameState& top, const Limits& limits)
      : engine_(engine),
        database_(database),
        limits_(limits),
        state_(top),
        topPlies_(top.moves().size()) {}

  bool isDone() const {
    return top_.cost >= kNothingToDo || (limits_.cancel != nullptr && *limits_.cancel);
  }

  /// The path to the position that was searched. Nothing if an earlier run had searched the leaf.
  std::optional<std::vector<Cell>> step() {
    searched_.reset();
    descend(top_);
    return searched_;
  }

 private:
  void descend(Branch& branch) {
    const auto cheapest = std::ranges::min_element(branch.branches, {}, &Branch::price);
    if (!std::exchange(branch.isLoaded, true)) {
      const Knowledge known(database_, state_);
      if (!known.proof.verdict.isKnown() && !(known.estimate && known.estimate->isOwn)) search({});
    } else if (cheapest == branch.branches.end() || branch.wideningCost < cheapest->price()) {
      search(branch.others);
    } else {
      state_.play(cheapest->move);
      descend(*cheapest);
      state_.undo();
    }
    const Knowledge known(database_, state_);
    database::storeDeduction(database_, state_, known);
    relist(branch, known);
    if (searched_) backUp(known);
  }

  void search(const std::vector<Cell>& moves) {
    Limits limits = limits_;
    limits.searchMoves = moves;
    const Report report = Searcher(engine_).search(state_, limits);
    database::remember(database_, state_, limits, report);
    // Even a search that found nothing must leave a move to go on with.
    GameState next = state_;
    next.play(report.lines.front().move());
    database::storePath(database_, next);
    searched_.emplace(state_.moves().begin() + topPlies_, state_.moves().end());
  }

  static void relist(Branch& branch, const Knowledge& known) {
    std::vector<Branch> before = std::exchange(branch.branches, {});
    branch.others.clear();
    branch.cost = branch.wideningCost = kNothingToDo;
    if (known.proof.verdict.isKnown()) return;
    const int best = usefulScore(bestKnownMove(known).line);
    int largestDrop = 0;
    std::set<Cell> images;
    for (const auto& [line, depth, entry] : known.moves) {
      const Cell move = line.move();
      if (line.verdict.isKnown() || !images.insert(known.form.toImage(move)).second) continue;
      // The pass comes last, and matters only once nothing else is left.
      const bool isLastHope = move == kPass && branch.branches.empty() && branch.others.empty();
      if (!entry && !isLastHope) {
        if (move != kPass) branch.others.push_back(move);
        continue;
      }
      const auto earlier = std::ranges::find(before, move, &Branch::move);
      Branch& own = branch.branches.emplace_back(earlier == before.end() ? Branch{move}
                                                                         : std::move(*earlier));
      own.drop = line.hasValue() ? std::max(best - usefulScore(line), 0) : kUnratedDrop;
      largestDrop = std::max(largestDrop, own.drop);
      branch.cost = std::min(branch.cost, own.price());
    }
    const int listed = static_cast<int>(branch.branches.size());
    if (!branch.others.empty())
      branch.wideningCost = largestDrop + kWideningPrice + kPlyPrice * listed;
    branch.cost = std::min(branch.cost, branch.wideningCost);
  }

  void backUp(const Knowledge& known) {
    const KnownMove& best = bestKnownMove(known);
    if (!best.line.hasValue() || best.line.verdict.isLoss() || known.proof.verdict.isKnown())
      return;
    database_.update(state_.game(), known.form.key(), [&](database::Entry& entry) {
      entry.estimate = {best.line.score, best.depth, known.form.toImage(best.line.pv), true};
    });
  }

  Engine& engine_;
  database::Database& database_;
  const Limits& limits_;
  GameState state_;
  size_t topPlies_;
  Branch top_;
  std::optional<std::vector<Cell>> searched_;
};

}  // namespace

void deepen(Engine& engine, database::Database& database, const GameState& top,
            const Limits& limits, int64_t searches,
            const std::function<void(const DeepeningStep&)>& onStep) {
  if (top.isOver()) return;
  const Limits own = limitsFor(top.game(), limits, kUsualDeepeningTime);
  Deepener deepener(engine, database, top, own);
  for (int64_t number = 0; number < searches && !deepener.isDone();) {
    std::optional<std::vector<Cell>> path = deepener.step();
    if (!path) continue;
    const Knowledge known(database, top);
    ++number;
    if (onStep) onStep({number, std::move(*path), bestKnownMove(known).line, known.proof.verdict});
  }
}

}  // namespace kinrow::study
