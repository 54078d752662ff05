#include "engine/study/move_ranker.h"

#include <algorithm>
#include <utility>

#include "engine/game/canonical_form.h"
#include "engine/game/opening_rule.h"

namespace kinrow::study {
namespace {

constexpr Milliseconds kUsualDecisionTime{1000};

constexpr Milliseconds kShortestSearch{3};

/// The steps of an opening are few, and each weighs more than a move.
constexpr int kClockShares = 15;

void sortByNearness(std::vector<RankedMove>& moves, int target) {
  std::ranges::stable_sort(moves, {},
                           [&](const RankedMove& move) { return std::abs(move.points - target); });
}

}  // namespace

LinesSearch linesSearchOf(Engine& engine, EngineCall call) {
  return
      [&engine, call = std::move(call)](const GameState& state, int lines, const Limits& limits) {
        const Options before = engine.options();
        Options options = before;
        options.multiPv = lines;
        // A level's mistakes are for the game, and no clock runs between these searches.
        options.skillLevel = Options::kFullStrength;
        options.moveOverhead = Milliseconds(0);
        engine.setOptions(options);
        Report report = call ? call(state, limits) : engine.search(state, limits);
        engine.setOptions(before);
        return report;
      };
}

std::vector<Cell> movesNearStones(const GameState& state, int reach) {
  const Game& game = state.game();
  std::vector<Cell> stones;
  for (int index = 0; index < game.cellCount(); ++index) {
    if (!state.position().isEmpty(game.cellAt(index))) stones.push_back(game.cellAt(index));
  }
  if (stones.empty()) stones.push_back(centreOf(game));
  std::vector<Cell> moves = state.legalMoves();
  std::erase_if(moves, [&](Cell move) {
    return std::ranges::none_of(stones,
                                [&](Cell stone) { return distanceBetween(move, stone) <= reach; });
  });
  return moves.empty() ? state.legalMoves() : moves;
}

MoveRanker::MoveRanker(LinesSearch search, const Limits& limits, Side mover)
    : search_(std::move(search)) {
  limits_.depth = limits.depth;
  limits_.nodes = limits.nodes;
  limits_.cancel = limits.cancel;
  limits_.onPoll = limits.onPoll;
  limits_.mayPass = false;
  std::optional<Milliseconds> time = limits.moveTime;
  if (const std::optional<Milliseconds> left = limits.timeLeft[mover]) {
    const Milliseconds share =
        std::min(*left / kClockShares + limits.increment[mover] / 2, *left / 2);
    time = std::min(time.value_or(share), share);
  }
  if (!time && !limits.depth && !limits.nodes) time = kUsualDecisionTime;
  // The rest is for the work between the searches, and for the answer's way.
  if (time)
    deadline_ = Clock::now() + std::min<Milliseconds>(*time, std::chrono::hours(24)) * 9 / 10;
}

bool MoveRanker::hasTimeFor(int searches) const {
  return !deadline_ || Clock::now() + searches * kShortestSearch <= *deadline_;
}

std::vector<RankedMove> MoveRanker::rank(const GameState& state,
                                         const std::vector<Cell>& candidates, size_t count,
                                         int parts) {
  count = std::min(count, candidates.size());
  KINROW_ASSERT(count > 0 && parts > 0);
  Limits limits = limits_;
  limits.searchMoves = candidates;
  if (deadline_)
    limits.moveTime =
        std::max(duration_cast<Milliseconds>(*deadline_ - Clock::now()) / parts, kShortestSearch);
  // The first search is made in any case, as it may see a win.
  const bool isMade = !std::exchange(hasSearched_, true) || hasTimeFor(1);
  const Report report = isMade ? search_(state, static_cast<int>(count), limits) : Report();
  lastDepth_ = report.depth;
  std::vector<RankedMove> ranked;
  for (const Line& line : report.lines) {
    if (line.hasValue() && line.move() != kPass) ranked.push_back({line.move(), line.score.points});
  }
  // A search that is stopped early leaves some unrated.
  for (const Cell move : candidates) {
    if (ranked.size() < count && std::ranges::count(ranked, move, &RankedMove::move) == 0)
      ranked.push_back({move, ranked.empty() ? 0 : ranked.back().points});
  }
  return ranked;
}

std::vector<RankedMove> MoveRanker::rankClosely(const GameState& state,
                                                const std::vector<Cell>& candidates, size_t count,
                                                int parts) {
  constexpr size_t kRunnersUp = 2;
  if (!hasTimeFor(static_cast<int>(count + kRunnersUp + 1) * parts))
    return rank(state, candidates, count, parts);
  std::vector<RankedMove> moves = rank(state, candidates, count + kRunnersUp, 3 * parts);
  lookAgain(state, moves, parts);
  std::ranges::stable_sort(moves, std::greater(), &RankedMove::points);
  moves.resize(std::min(moves.size(), count));
  return moves;
}

RankedMove MoveRanker::nearest(const GameState& state, const std::vector<Cell>& candidates,
                               int target, int parts) {
  constexpr size_t kSecondLooks = 6;
  std::vector<RankedMove> moves = rank(state, candidates, candidates.size(), 2 * parts);
  sortByNearness(moves, target);
  moves.resize(std::min(moves.size(), kSecondLooks));
  if (moves.size() > 1) lookAgain(state, moves, parts);
  sortByNearness(moves, target);
  return moves.front();
}

void MoveRanker::lookAgain(const GameState& state, std::vector<RankedMove>& moves, int parts) {
  const int firstDepth = lastDepth_;
  const int count = static_cast<int>(moves.size());
  int partsLeft = count * parts;
  for (RankedMove& move : moves) {
    GameState after = state;
    after.play(move.move);
    const int ownParts = partsLeft--;
    if (after.isOver() || after.mustPass()) continue;
    const int points = -rank(after, after.legalMoves(), 1, ownParts).front().points;
    // A search that was stopped early knows less than the first, unless it has seen the end.
    const bool isDeeper = lastDepth_ > 0 && lastDepth_ + 1 >= firstDepth;
    if (isDeeper || Estimate{points}.matePlies()) move.points = points;
  }
}

std::vector<Cell> MoveRanker::nearestPair(const GameState& state, int target) {
  constexpr size_t kFirstMoves = 3;
  constexpr int kReach = 2;
  // The answer can only give something back, so the first move should fall a little short.
  constexpr int kShortfall = 100;
  const auto candidatesIn = [](const GameState& own) {
    return withoutTwins(own.position(), movesNearStones(own, kReach));
  };
  std::vector<RankedMove> firsts = rank(state, candidatesIn(state), kMaxCells, kFirstMoves + 1);
  sortByNearness(firsts, target - kShortfall);
  firsts.resize(std::min(firsts.size(), kFirstMoves));
  std::vector<Cell> best{firsts.front().move};
  std::optional<int> leastGap;
  int left = static_cast<int>(firsts.size());
  for (const RankedMove& first : firsts) {
    GameState after = state;
    after.play(first.move);
    if (after.isOver() || after.mustPass()) continue;
    const RankedMove second = nearest(after, candidatesIn(after), -target, left--);
    const int gap = std::abs(second.points + target);
    if (leastGap && (gap >= *leastGap || lastDepth_ == 0)) continue;
    leastGap = gap;
    best = {first.move, second.move};
  }
  return best;
}

}  // namespace kinrow::study
