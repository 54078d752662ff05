#include "engine/prove/threat/threat_search.h"

#include <algorithm>
#include <utility>

namespace kinrow {
namespace {

constexpr float kNoCeiling = 1e30F;

/// A cost of zero means a proof, so no guess may be rounded down to it.
constexpr float kLeastCost = 1e-6F;

/// A ceiling that is passed down is raised by this, so that rounding cannot stall the search.
constexpr float kHeadroom = 1.01F;

/// A move is followed until it costs this many times the runner-up, to save switching.
constexpr float kPersistence = 4;

/// Quiet moves are not even listed below this ceiling.
constexpr float kCostOfQuietMoves = 256;

/// The weight of there being no good attack at all.
constexpr float kWeightOfNoAttack = 0.25F;

/// How much more the defences cost than the win after a pass: by fours, and by threats.
constexpr float kPriceOfPassByFours = 2;
constexpr float kPriceOfPassByThreats = 12;

/// A threat that is not a plain three or four leaves more defences than the list's costs show.
constexpr float kPriceOfSlowThreat = 3;

size_t halfInCacheLines(std::span<std::byte> memory) {
  return memory.size() / 128 * 64;
}

/// The attacker needs one move: the cheapest for its chance.
struct AttackChoice {
  explicit AttackChoice(std::span<const Candidate> moves) {
    for (size_t at = 0; at < moves.size(); ++at) {
      const float cost = moves[at].prospect.cost / moves[at].weight;
      if (!moves[at].prospect.isGivenUp()) totalWeight += moves[at].weight;
      second = std::min(second, std::max(least, cost));
      if (cost < least) best = at;
      least = std::min(least, cost);
    }
  }

  size_t best = 0;
  float least = Prospect::kHopeless;
  float second = Prospect::kHopeless;
  float totalWeight = kWeightOfNoAttack;
};

/// The attacker must beat every defence, so the dearest comes first: it is the likeliest to hold.
struct DefenceChoice {
  explicit DefenceChoice(std::span<const Candidate> moves) {
    float heaviest = 0;
    for (const Candidate& move : moves) heaviest = std::max(heaviest, move.weight);
    float totalWeight = 0;
    float openWeight = 0;
    for (size_t at = 0; at < moves.size(); ++at) {
      const Candidate& move = moves[at];
      const float cost = move.isSearched ? move.prospect.cost : move.weight / heaviest;
      totalWeight += move.weight;
      if (cost > 0) openWeight += move.weight;
      sum += cost;
      if (cost > most) best = at;
      most = std::max(most, cost);
    }
    if (sum > 0) doubt = (1 + openWeight / totalWeight) / 2;
  }

  size_t best = 0;
  float most = 0;
  float sum = 0;

  /// Falls to a half as the strong defences are beaten.
  float doubt = 1;
};

}  // namespace

ScoreRange scoreRangeOf(const Prospect& proof, const Position& position, Side attacker) {
  const int score = std::max(winScore(position.emptyCount() + 1 - proof.plies), 1);
  const ScoreRange forAttacker{score, ScoreRange::kUnbounded};
  return ScoreRange::possibleWith(position.emptyCount()) &
         (position.toMove() == attacker ? forAttacker : -forAttacker);
}

ThreatSearch::ThreatSearch(const Game& game, std::span<std::byte> memory)
    : board_(game),
      table_(memory.first(halfInCacheLines(memory))),
      store_(memory.subspan(halfInCacheLines(memory))) {}

Prospect ThreatSearch::search(const Position& position, Side attacker, bool shortcuts,
                              NodeCounter& counter) {
  if (std::exchange(isFull_, false)) {
    store_.clear();
    table_.clear();
  }
  board_.reset(position, attacker, shortcuts);
  counter_ = &counter;
  constexpr Means kMeans = Means::kQuietMoves;
  const Prospect* const known = table_.find(board_.key(kMeans));
  if (known != nullptr && !known->isOpen()) return *known;
  if (position.toMove() == attacker) return attack(kMeans, kNoCeiling);
  return defend(kMeans, kNoCeiling, known != nullptr ? known->answers : kFinish);
}

Prospect ThreatSearch::attack(Means means, float ceiling) {
  if (const std::optional<Prospect> plain = board_.judgeAttacker()) return *plain;
  const uint64_t nodesBefore = counter_->count();
  counter_->tick();
  const Prospect found = patterns_.hasAtLeast(board_.defender(), Threat::kFive)
                             ? blockFour(means, ceiling)
                             : chooseAttack(means, ceiling);
  table_.store(board_.key(means), found, counter_->count() - nodesBefore);
  return found;
}

Prospect ThreatSearch::blockFour(Means means, float ceiling) {
  const Square block = patterns_.winningSquare(board_.defender());
  if (patterns_.isForbidden(board_.attacker(), block)) return Prospect::givenUp();
  const Prospect* const known = table_.find(board_.keyAfter(block, means));
  Prospect after = known != nullptr ? *known : Prospect{};
  if (after.isOpen() && after.cost < ceiling) {
    const bool builds = patterns_.threat(board_.attacker(), block) >= Threat::kLead;
    if (builds) attacks_.push_back(block);
    board_.play(block);
    after = defend(means, ceiling, after.answers);
    board_.undo(block);
    if (builds) attacks_.pop_back();
  }
  return after.isProved() ? Prospect::proved(block, after.answers, after.plies + 1)
                          : Prospect{after.cost};
}

Prospect ThreatSearch::chooseAttack(Means means, float ceiling) {
  const bool putsOff = means == Means::kQuietMoves && ceiling <= kCostOfQuietMoves;
  const NodeMoves moves(candidates_);
  addAttacks(patterns_, putsOff ? Means::kThreats : means, attacks_, candidates_);
  recall(means, *moves);
  while (true) {
    const AttackChoice choice(*moves);
    const float cost = choice.least * choice.totalWeight;
    if (cost >= ceiling || (cost > 0 && mustStop())) {
      return {putsOff ? std::min(cost, kCostOfQuietMoves) : cost};
    }
    const Candidate move = (*moves)[choice.best];
    if (move.prospect.isProved()) {
      return Prospect::proved(move.square, move.prospect.answers, move.prospect.plies + 1);
    }
    const float room =
        std::min(ceiling / choice.totalWeight * kHeadroom, choice.second * kPersistence);
    attacks_.push_back(move.square);
    board_.play(move.square);
    const Prospect after = defend(means, room * move.weight, move.prospect.answers);
    board_.undo(move.square);
    attacks_.pop_back();
    (*moves)[choice.best].prospect = after;
  }
}

/// `plan` may list the defences from an earlier visit, which saves finding the zone again.
Prospect ThreatSearch::defend(Means means, float ceiling, AnswersId plan) {
  const uint64_t nodesBefore = counter_->count();
  counter_->tick();
  const std::optional<Prospect> plain = board_.judgeDefender(means);
  Prospect found = plain ? *plain : winAfterPass(means, ceiling);
  if (!plain && found.isProved()) {
    const Prospect fallback = found;
    const NodeMoves moves(candidates_);
    if (plan != kFinish && store_[plan].fallback == fallback.attack()) {
      for (const Attack& listed : store_[plan].listed) {
        candidates_.push_back(guessDefence(patterns_, listed.defence));
      }
    } else {
      addDefences(fallback);
      if (mustStop()) return {};
      plan = fallback.answers == kFinish ? kFinish : store(fallback.attack(), *moves, 0);
    }
    found = beatDefences(means, ceiling, fallback, moves);
    if (found.isOpen()) found.answers = plan;
  }
  table_.store(board_.key(means), found, counter_->count() - nodesBefore);
  return found;
}

Prospect ThreatSearch::winAfterPass(Means means, float ceiling) {
  const float price = means == Means::kQuietMoves ? kPriceOfPassByThreats : kPriceOfPassByFours;
  board_.pass();
  std::optional<Prospect> found = board_.judgeAttacker();
  if (!found) found = table_.findSettled(board_.key(narrower(means)));
  if (!found) found = attack(narrower(means), ceiling / price * kHeadroom);
  board_.pass();
  found->cost *= price;
  return *found;
}

Prospect ThreatSearch::beatDefences(Means means, float ceiling, const Prospect& fallback,
                                    const NodeMoves& moves) {
  recall(means, *moves);
  for (Candidate& move : *moves) {
    if (patterns_.isForbidden(board_.defender(), move.square)) {
      move = {move.square, move.weight, Prospect::unplayable(), true};
    }
  }
  while (true) {
    const DefenceChoice choice(*moves);
    if (choice.sum == 0) return record(fallback, *moves);
    const float scale = choice.doubt * (fallback.answers == kFinish ? 1 : kPriceOfSlowThreat);
    if (choice.sum * scale >= ceiling || mustStop())
      return {std::max(choice.sum * scale, kLeastCost)};

    const Candidate move = (*moves)[choice.best];
    board_.play(move.square);
    Prospect after = move.isSearched ? Prospect{} : imitateSiblings(means, fallback, moves);
    if (!after.isProved())
      after = attack(means, ceiling / scale * kHeadroom - choice.sum + choice.most);
    board_.undo(move.square);
    (*moves)[choice.best] = {move.square, move.weight, after, true};
  }
}

/// Lists the moves that `fallback` is not known to beat. The list is void if the counter stops.
void ThreatSearch::addDefences(const Prospect& fallback) {
  const auto add = [&](Square square) { candidates_.push_back(guessDefence(patterns_, square)); };
  SquareSet zone;
  if (!board_.shortcutsHold()) {
    zone.addAll();
  } else if (fallback.plies == 1 && !patterns_.game().closedRunFails()) {
    return add(fallback.move);
  } else {
    patterns_.pass();
    zone = zones_.zoneOf(fallback.attack(), *counter_);
    patterns_.pass();
  }
  zone.forEachEmpty(patterns_, add);
}

void ThreatSearch::recall(Means means, std::span<Candidate> moves) const {
  for (const Candidate& move : moves) table_.prefetch(board_.keyAfter(move.square, means));
  for (Candidate& move : moves) {
    if (const Prospect* const known = table_.find(board_.keyAfter(move.square, means))) {
      move = {move.square, move.weight, *known, true};
    }
  }
}

/// Makes the proof of a position whose defences are all beaten.
Prospect ThreatSearch::record(const Prospect& fallback, std::span<const Candidate> defences) {
  const bool listsAll = !board_.shortcutsHold();
  int plies = listsAll ? 0 : fallback.plies;
  for (const Candidate& defence : defences) plies = std::max<int>(plies, defence.prospect.plies);
  // Black has only forbidden cells left, which is a draw.
  if (plies == 0) return Prospect::givenUp();
  const AnswersId id = store(listsAll ? Attack{} : fallback.attack(), defences, plies + 1);
  return isFull_ ? Prospect{} : Prospect::proved(kNoSquare, id, plies + 1);
}

/// Gives kFinish if the store is full. A defence that is not beaten yet is stored with no move.
AnswersId ThreatSearch::store(Attack fallback, std::span<const Candidate> defences, int plies) {
  draft_.assign(1, fallback);
  for (const Candidate& defence : defences) {
    Attack& answer =
        draft_.emplace_back(defence.prospect.isProved() ? defence.prospect.attack() : Attack{});
    answer.defence = defence.square;
  }
  const std::optional<AnswersId> id = store_.add(draft_, plies);
  isFull_ = isFull_ || !id;
  return id.value_or(kFinish);
}

}  // namespace kinrow
