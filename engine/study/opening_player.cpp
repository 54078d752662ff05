#include "engine/study/opening_player.h"

#include <algorithm>

#include "engine/game/canonical_form.h"

namespace kinrow::study {
namespace {

// In points.
constexpr int kEven = 30;
constexpr int kTooCloseToCall = 5;

/// The engine names no larger count, as the values of so many lines are too rough.
constexpr int kMostNamedOffers = 8;
constexpr int kFourthsTried = 5;

/// With n offers, White leaves Black the nth best fifth move. These are Black's values, by n - 1.
using FifthValues = std::vector<int>;

int imbalanceOf(int points) {
  return std::abs(points);
}

int leastImbalance(const FifthValues& values) {
  return imbalanceOf(*std::ranges::min_element(values, {}, imbalanceOf));
}

GameState stateAfter(GameState state, Cell move) {
  state.play(move);
  return state;
}

/// One decision.
class StepChooser {
 public:
  StepChooser(const RuledOpening& opening, MoveRanker& ranker, Random& random)
      : opening_(opening),
        rule_(opening.rule()),
        state_(stateOf(opening)),
        ranker_(ranker),
        random_(random) {}

  OpeningAction choose() {
    const OpeningStep& step = opening_.step();
    if (step.kind == OpeningStep::kStone) return {OpeningAction::kStone, {anyTwinOf(stone())}};
    if (step.kind == OpeningStep::kSwap) return {swap()};
    if (step.kind == OpeningStep::kPick)
      return {OpeningAction::kStone, {pickOffer(state_, opening_.offers(), ranker_)}};
    if (step.kind == OpeningStep::kCount) {
      const int most = std::min(step.most, kMostNamedOffers);
      const FifthValues values =
          stones() == 3 ? afterThree(state_, most, 1) : afterFour(state_, most, 1);
      const auto index = std::ranges::min_element(values, {}, imbalanceOf) - values.begin();
      return {OpeningAction::kCount, {}, static_cast<int>(index) + 1};
    }
    OpeningAction offer{OpeningAction::kOffer};
    for (const RankedMove& fifth : bestFifths(state_, opening_.count(), 1))
      offer.cells.push_back(fifth.move);
    return offer;
  }

 private:
  size_t stones() const { return opening_.stones().size(); }

  Cell stone() {
    const std::vector<Cell> allowed = opening_.allowedCells();
    if (allowed.size() == 1) return allowed.front();
    if (!hasSwap(rule_)) return strongStone();
    if (!isRenjuRule(rule_)) return swapStone();
    if (stones() == 1) return random_.pick(allowed);
    if (stones() == 2) return thirdStone();
    if (stones() == 4) return ranker_.nearest(state_, allowedNear(3), 0).move;
    if (rule_ == OpeningRule::kSoosyrv8 || rule_ == OpeningRule::kTaraguchi10)
      return evenFourth().move;
    // No swap follows, so White plays to win.
    const std::vector<Cell> fourths = likelyFourths(state_, 1);
    return byCost(fourths,
                  [&](Cell fourth, int parts) {
                    return afterFour(stateAfter(state_, fourth), opening_.count(), parts).back();
                  })
        .front()
        .move;
  }

  Cell strongStone() {
    constexpr int kChoices = 3;
    std::vector<RankedMove> best = ranker_.rank(state_, allowedNear(4), kChoices, 1);
    const int least = best.front().points - kEven;
    std::erase_if(best, [&](const RankedMove& move) { return move.points < least; });
    return random_.pick(best).move;
  }

  /// In the open, Black's extra stone wins. Near a corner it can be made worth as much as the move.
  Cell swapStone() {
    constexpr size_t kSample = 24;
    const auto nearAnEdge = [&](int length) {
      const int distance = 1 + random_.below(3);
      return random_.below(2) == 0 ? distance : length - 1 - distance;
    };
    if (stones() == 0)
      return {nearAnEdge(state_.game().width()), nearAnEdge(state_.game().height())};
    if (stones() == 1) return random_.pick(movesNearStones(state_, 2));
    if (stones() == 3) return ranker_.nearestPair(state_, 0).front();
    std::vector<Cell> candidates = allowedNear(stones() == 2 ? 3 : 2);
    random_.shuffle(candidates);
    if (stones() == 2) candidates.resize(std::min(candidates.size(), kSample));
    return ranker_.nearest(state_, candidates, 0).move;
  }

  /// Offers only cost Black, so the opening should favour it a little; the more so, the more of
  /// them there may be.
  Cell thirdStone() {
    constexpr size_t kThirdsTried = 3;
    constexpr int kTarget = 200;
    constexpr int kNoise = 300;
    std::vector<Cell> thirds = allowedNear(4);
    if (rule_ != OpeningRule::kRif) return nearTarget(state_, thirds, kTarget, kNoise, 1).front();
    constexpr int kHurriedTarget = 80;
    if (!ranker_.hasTimeFor(2 * static_cast<int>(thirds.size()) * (kFourthsTried + 1)))
      return nearTarget(state_, thirds, kHurriedTarget, kHurriedTarget, 1).front();
    // RIF has no count to make up for an uneven opening, so each gets a glance and a few a look.
    const auto imbalanceAfter = [&](Cell third, int parts) {
      return imbalanceOf(afterThree(stateAfter(state_, third), opening_.count(), parts).back()) +
             random_.below(kEven);
    };
    isGlancing_ = true;
    const std::vector<RankedMove> glanced = byCost(thirds, [&](Cell third, int parts) {
      return imbalanceAfter(third, parts + static_cast<int>(thirds.size()));
    });
    isGlancing_ = false;
    thirds.resize(std::min(glanced.size(), kThirdsTried));
    for (size_t at = 0; at < thirds.size(); ++at) thirds[at] = glanced[at].move;
    return byCost(thirds, imbalanceAfter).front().move;
  }

  /// A fourth stone that some count, or some fifth stone, makes even; with its imbalance.
  RankedMove evenFourth() {
    constexpr size_t kTried = 4;
    constexpr int kWhitesTarget = -150;
    const bool namesCount = rule_ == OpeningRule::kSoosyrv8;
    RuledOpening atFourth = opening_;
    if (atFourth.step().kind == OpeningStep::kSwap) atFourth.play({OpeningAction::kStay});
    const std::vector<Cell> fourths =
        nearTarget(state_, allowedNear(2, atFourth), kWhitesTarget, 200, kTried);
    // If even the tenth offer wins, that is the least imbalance too. One part of the time is left
    // for the count, which may be asked for at once.
    return byCost(fourths,
                  [&](Cell fourth, int parts) {
                    return leastImbalance(
                        afterFour(stateAfter(state_, fourth), namesCount ? 8 : 10, parts + 1));
                  })
        .front();
  }

  OpeningAction::Kind swap() {
    const auto swapIf = [](bool swaps) {
      return swaps ? OpeningAction::kSwap : OpeningAction::kStay;
    };
    const bool holdsBlack = opening_.step().holder == kX;
    if (!isRenjuRule(rule_) || stones() == 5) {
      const int forWhite = ranker_.rank(state_, state_.legalMoves(), 1, 1).front().points;
      if (opening_.step().otherCount > 0 && imbalanceOf(forWhite) <= kTooCloseToCall)
        return OpeningAction::kMore;
      return swapIf(holdsBlack ? forWhite > 0 : forWhite < 0);
    }
    // Later swaps undo whatever these stones are worth.
    if (stones() < 3) return swapIf(random_.below(2) == 0);
    if (rule_ == OpeningRule::kRif || rule_ == OpeningRule::kYamaguchi)
      return swapIf(afterThree(state_, opening_.count(), 1).back() > 0);
    // Who stays places the next stone, and the other then picks a colour. That is a burden unless
    // an even stone is at hand.
    if (stones() == 3) return swapIf(evenFourth().points > kEven);
    if (rule_ == OpeningRule::kSoosyrv8)
      return swapIf(afterFour(state_, opening_.count(), 1).back() < 0);
    const FifthValues values = afterFour(state_, opening_.step().otherSteps->most, 1);
    return values.back() > kEven ? OpeningAction::kMore : swapIf(leastImbalance(values) > kEven);
  }

  std::vector<RankedMove> bestFifths(const GameState& state, int count, int parts) {
    std::vector<Cell> candidates =
        withoutSymmetricOffers(state.position(), movesNearStones(state, 3));
    if (std::ssize(candidates) < count)
      candidates = withoutSymmetricOffers(state.position(), state.legalMoves());
    return isGlancing_ ? ranker_.rank(state, candidates, count, parts)
                       : ranker_.rankClosely(state, candidates, count, parts);
  }

  FifthValues afterFour(const GameState& state, int count, int parts) {
    FifthValues values;
    for (const RankedMove& fifth : bestFifths(state, count, parts)) values.push_back(fifth.points);
    return values;
  }

  /// White knows the count, and plays the fourth stone that is best for it.
  FifthValues afterThree(const GameState& state, int count, int parts) {
    FifthValues values(count, Estimate::kWin);
    const std::vector<Cell> fourths = likelyFourths(state, parts);
    int left = static_cast<int>(fourths.size());
    for (const Cell fourth : fourths) {
      if (fourth != fourths.front() && !ranker_.hasTimeFor(1)) break;
      const FifthValues own =
          afterFour(stateAfter(state, fourth), count, left-- + (parts - 1) * (kFourthsTried + 1));
      for (size_t at = 0; at < own.size(); ++at) values[at] = std::min(values[at], own[at]);
    }
    return values;
  }

  std::vector<Cell> likelyFourths(const GameState& state, int parts) {
    std::vector<Cell> fourths;
    const std::vector<Cell> candidates = withoutTwins(state.position(), movesNearStones(state, 2));
    for (const RankedMove& fourth :
         ranker_.rank(state, candidates, kFourthsTried, parts * (kFourthsTried + 1)))
      fourths.push_back(fourth.move);
    return fourths;
  }

  /// The `count` candidates whose values lie nearest to the target, give or take `noise`.
  std::vector<Cell> nearTarget(const GameState& state, const std::vector<Cell>& candidates,
                               int target, int noise, size_t count) {
    std::vector<RankedMove> ranked =
        ranker_.rank(state, candidates, candidates.size(), static_cast<int>(count) + 1);
    for (RankedMove& move : ranked)
      move.points = imbalanceOf(move.points - target) + random_.below(noise);
    std::ranges::stable_sort(ranked, {}, &RankedMove::points);
    std::vector<Cell> moves;
    for (size_t at = 0; at < std::min(count, ranked.size()); ++at) moves.push_back(ranked[at].move);
    return moves;
  }

  /// The moves with their costs, the least first. Each is given its part of the time.
  std::vector<RankedMove> byCost(const std::vector<Cell>& moves,
                                 const std::function<int(Cell, int parts)>& costOf) {
    std::vector<RankedMove> costs;
    for (size_t at = 0; at < moves.size() && (at == 0 || ranker_.hasTimeFor(1)); ++at)
      costs.push_back({moves[at], costOf(moves[at], static_cast<int>(moves.size() - at))});
    std::ranges::stable_sort(costs, {}, &RankedMove::points);
    return costs;
  }

  std::vector<Cell> allowedNear(int reach) const { return allowedNear(reach, opening_); }

  /// Without twins. All that are allowed, if none of those is near.
  std::vector<Cell> allowedNear(int reach, const RuledOpening& opening) const {
    const std::vector<Cell> allowed = opening.allowedCells();
    std::vector<Cell> cells = movesNearStones(state_, reach);
    std::erase_if(cells, [&](Cell cell) { return std::ranges::count(allowed, cell) == 0; });
    return withoutTwins(state_.position(), cells.empty() ? allowed : cells);
  }

  Cell anyTwinOf(Cell cell) {
    std::vector<Cell> twins = CanonicalForm(state_.position()).twinsOf(cell);
    const std::vector<Cell> allowed = opening_.allowedCells();
    std::erase_if(twins, [&](Cell twin) { return std::ranges::count(allowed, twin) == 0; });
    twins.push_back(cell);
    return random_.pick(twins);
  }

  const RuledOpening& opening_;
  OpeningRule rule_;
  GameState state_;
  MoveRanker& ranker_;
  Random& random_;
  bool isGlancing_ = false;
};

}  // namespace

GameState stateOf(const RuledOpening& opening) {
  GameState state(opening.game());
  for (const Cell stone : opening.stones()) state.play(stone);
  return state;
}

OpeningAction chooseOpeningAction(const RuledOpening& opening, MoveRanker& ranker, Random& random) {
  KINROW_ASSERT(!opening.isDone());
  return StepChooser(opening, ranker, random).choose();
}

Cell pickOffer(const GameState& state, const std::vector<Cell>& offers, MoveRanker& ranker) {
  if (offers.size() == 1) return offers.front();
  std::vector<RankedMove> forWhite;
  for (const Cell offer : offers) {
    const GameState after = stateAfter(state, offer);
    const auto parts = static_cast<int>(offers.size() - forWhite.size());
    forWhite.push_back({offer, ranker.rank(after, after.legalMoves(), 1, parts).front().points});
  }
  return std::ranges::max_element(forWhite, {}, &RankedMove::points)->move;
}

}  // namespace kinrow::study
