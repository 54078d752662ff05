#include "engine/prove/vct/dfpn_search.h"

#include <algorithm>

#include "engine/base/assertion.h"
#include "engine/prove/hash_division.h"

namespace kinrow {
namespace {

constexpr float kNoThreshold = 1e30F;

/// Zero means a proof, so no guess may be rounded down to it.
constexpr float kLeastProofNumber = 1e-6F;

/// A threshold that is passed down is raised by this, so that rounding cannot stall the search.
constexpr float kHeadroom = 1.01F;

/// The 1 + epsilon trick: a move is followed until its proof number is this many times the
/// runner-up's, to save switching.
constexpr float kPersistence = 4;

/// A VCF that takes longer is a very long one. Proof numbers then mislead, as they grow with every
/// move, and the search goes on depth-first.
constexpr uint64_t kBestFirstNodesOfVcf = 20'000;

/// Quiet moves are not even listed below this threshold.
constexpr float kCostOfQuietMoves = 256;
constexpr float kCostOfVcfThreats = 64;

/// Of a longer search, part goes to the quiet moves that threaten a VCF. They win many composed
/// problems, but few positions of real games.
constexpr uint64_t kFewestNodesForVcfThreats = 50'000;
constexpr uint64_t kMostNodesForVcfThreats = 4'000'000;

/// The weight of there being no good attack at all.
constexpr float kWeightOfNoAttack = 0.25F;

/// How much more the defences cost than the win after a pass: by VCF, and by VCT.
constexpr float kPriceOfPassByVcf = 2;
constexpr float kPriceOfPassByVct = 12;

/// A threat that is not a plain three or four leaves more defences than the list's numbers show.
constexpr float kPriceOfSlowThreat = 3;

/// The attacker needs one move: the cheapest for its chance.
struct OrNodeChoice {
  explicit OrNodeChoice(std::span<const Candidate> moves) {
    for (size_t at = 0; at < moves.size(); ++at) {
      const float proofNumber = moves[at].state.proofNumber / moves[at].weight;
      if (!moves[at].state.isDisproved()) totalWeight += moves[at].weight;
      second = std::min(second, std::max(least, proofNumber));
      if (proofNumber < least) best = at;
      least = std::min(least, proofNumber);
    }
  }

  void prefer(std::span<const Candidate> moves, size_t other) {
    best = other;
    second = std::max(second, moves[other].state.proofNumber / moves[other].weight);
  }

  size_t best = 0;
  float least = ProofState::kInfinity;
  float second = ProofState::kInfinity;
  float totalWeight = kWeightOfNoAttack;
};

/// The attacker must beat every defence, so the dearest comes first: it is the likeliest to hold.
struct AndNodeChoice {
  explicit AndNodeChoice(std::span<const Candidate> moves) {
    for (const Candidate& move : moves) heaviest = std::max(heaviest, move.weight);
    float totalWeight = 0;
    float openWeight = 0;
    for (size_t at = 0; at < moves.size(); ++at) {
      const Candidate& move = moves[at];
      const float proofNumber = proofNumberOf(move);
      totalWeight += move.weight;
      if (proofNumber > 0) openWeight += move.weight;
      sum += proofNumber;
      if (proofNumber > most) best = at;
      most = std::max(most, proofNumber);
    }
    if (sum > 0) doubt = (1 + openWeight / totalWeight) / 2;
  }

  float proofNumberOf(const Candidate& move) const {
    return move.isSearched ? move.state.proofNumber : move.weight / heaviest;
  }
  void prefer(std::span<const Candidate> moves, size_t other) {
    best = other;
    most = proofNumberOf(moves[other]);
  }

  float heaviest = 0;
  size_t best = 0;
  float most = 0;
  float sum = 0;

  /// Falls to a half as the strong defences are beaten.
  float doubt = 1;
};

}  // namespace

ScoreRange scoreRangeOf(const ProofState& proof, const Position& position, Side attacker) {
  KINROW_ASSERT(proof.isProved());
  const int score = std::max(winScore(horizonOf(position) + 1 - proof.plies), 1);
  const ScoreRange forAttacker{score, ScoreRange::kUnbounded};
  return ScoreRange::possibleWith(horizonOf(position)) &
         (position.toMove() == attacker ? forAttacker : -forAttacker);
}

DfpnSearch::DfpnSearch(const Game& game, std::span<std::byte> memory, AbdadaMarks* marks)
    : board_(game),
      table_(divideForVct(memory).table),
      store_(divideForVct(memory).proofs),
      marks_(marks) {}

ProofState DfpnSearch::search(const Position& position, Side attacker, bool shortcuts,
                              NodeCounter& counter, AttackLimits limits) {
  if (store_.load() >= 1) clear();
  open(position, attacker, shortcuts, limits.plies);
  return prove(counter, limits.level);
}

void DfpnSearch::clear() {
  store_.clear();
  table_.clear();
}

void DfpnSearch::open(const Position& position, Side attacker, bool shortcuts,
                      std::optional<int> mostPlies) {
  KINROW_ASSERT(candidates_.empty() && attacks_.empty());
  board_.reset(position, attacker, shortcuts, mostPlies);
  isFull_ = false;
}

ProofState DfpnSearch::prove(NodeCounter& counter, AttackLevel widest) {
  counter_ = &counter;
  for (const auto level :
       {AttackLevel::kQuietMoves, AttackLevel::kVcfThreats, AttackLevel::kVct, AttackLevel::kVcf}) {
    const auto known = level <= widest ? table_.findSettled(board_.key(level)) : std::nullopt;
    if (known && known->isProved()) return *known;
  }
  // Fours that lead nowhere in sight are unlikely attacks, and would wait for all the threes.
  if (widest != AttackLevel::kVcf) {
    const ProofState byFours = searchRoot(AttackLevel::kVcf, counter.budget() / 4);
    if (byFours.isProved()) return byFours;
  }
  if (widest == AttackLevel::kQuietMoves && counter.budget() >= kFewestNodesForVcfThreats) {
    for (const auto level : {AttackLevel::kVcf, AttackLevel::kVcfThreats}) {
      const uint64_t left = counter.budget() - std::min(counter.count(), counter.budget());
      const ProofState found =
          searchRoot(level, counter.count() + std::min(left / 2, kMostNodesForVcfThreats));
      if (found.isProved()) return found;
    }
  }
  return searchRoot(widest, kNoNodeLimit);
}

ProofState DfpnSearch::searchRoot(AttackLevel level, uint64_t lastNode) {
  ProofState found = table_.find(board_.key(level)).value_or(ProofState{});
  const auto searchUntil = [&](uint64_t node, float threshold) {
    lastNode_ = node;
    found = patterns_.toMove() == board_.attacker() ? attack(level, threshold)
                                                    : defend(level, threshold, found.answers);
    lastNode_ = lastNode;
  };
  const uint64_t lastOfBestFirst =
      level == AttackLevel::kVcf ? counter_->count() + kBestFirstNodesOfVcf : kNoNodeLimit;
  if (found.isOpen()) searchUntil(std::min(lastNode, lastOfBestFirst), kNoThreshold);
  if (found.isOpen() && !mustStop()) searchUntil(lastNode, ProofState::kInfinity);
  lastNode_ = kNoNodeLimit;
  return found;
}

std::optional<std::vector<Cell>> DfpnSearch::defencesTo(const ProofState& proof,
                                                        NodeCounter& counter) {
  KINROW_ASSERT(proof.isProved() && patterns_.toMove() == board_.attacker());
  counter_ = &counter;
  const NodeMoves moves(candidates_);
  board_.undoPass();
  addDefences(proof);
  board_.pass();
  if (counter.isStopped()) return std::nullopt;
  std::vector<Cell> cells;
  for (const Candidate& move : *moves) cells.push_back(cellOf(move.square));
  return cells;
}

ProofState DfpnSearch::attack(AttackLevel level, float threshold) {
  if (const std::optional<ProofState> plain = board_.judgeAttacker()) return *plain;
  const uint64_t nodesBefore = counter_->count();
  counter_->tick();
  const ProofState found = patterns_.hasAtLeast(board_.defender(), Threat::kFive)
                               ? blockFour(level, threshold)
                               : chooseAttack(level, threshold);
  table_.store(board_.key(level), found, counter_->count() - nodesBefore);
  return found;
}

ProofState DfpnSearch::blockFour(AttackLevel level, float threshold) {
  const Square block = patterns_.winningSquare(board_.defender());
  if (patterns_.isForbidden(board_.attacker(), block)) return ProofState::disproved();
  ProofState after = table_.find(board_.keyAfter(block, level)).value_or(ProofState{});
  if (after.isOpen() && after.proofNumber < threshold) {
    const bool builds = patterns_.threat(board_.attacker(), block) >= Threat::kLead;
    if (builds) attacks_.push_back(block);
    board_.play(block);
    after = defend(level, threshold, after.answers);
    board_.undo(block);
    if (builds) attacks_.pop_back();
  }
  return after.isProved() ? ProofState::proved(block, after.answers, after.plies + 1)
                          : ProofState{after.proofNumber};
}

ProofState DfpnSearch::chooseAttack(AttackLevel level, float threshold) {
  const float costOfQuiet =
      level == AttackLevel::kQuietMoves ? kCostOfQuietMoves : kCostOfVcfThreats;
  const bool putsOff = level > AttackLevel::kVct && threshold <= costOfQuiet;
  const NodeMoves moves(candidates_);
  const size_t first = candidates_.size();
  addAttacks(patterns_, putsOff ? AttackLevel::kVct : level, attacks_, candidates_);
  // At the narrower levels, a disproof must show that there is no such win.
  if (level == AttackLevel::kQuietMoves) keepLikeliest(candidates_, first);
  probeChildren(level, *moves);
  const bool shares = isShared(threshold);
  while (true) {
    OrNodeChoice choice(*moves);
    const float proofNumber = choice.least * choice.totalWeight;
    if (proofNumber >= threshold || (proofNumber > 0 && mustStop())) {
      return {putsOff ? std::min(proofNumber, costOfQuiet) : proofNumber};
    }
    if (shares && proofNumber > 0) {
      choice.prefer(*moves, freeAttack(level, *moves, choice.best, threshold / choice.totalWeight));
    }
    const Candidate move = (*moves)[choice.best];
    if (move.state.isProved()) {
      return ProofState::proved(move.square, move.state.answers, move.state.plies + 1);
    }
    const float room =
        threshold == ProofState::kInfinity
            ? threshold
            : std::min(threshold / choice.totalWeight * kHeadroom, choice.second * kPersistence);
    attacks_.push_back(move.square);
    board_.play(move.square);
    if (shares) mark(level, true);
    const ProofState after = defend(level, room * move.weight, move.state.answers);
    if (shares) mark(level, false);
    board_.undo(move.square);
    attacks_.pop_back();
    if (shares) probeChildren(level, *moves);
    (*moves)[choice.best].state = after;
  }
}

/// `plan` may list the defences from an earlier visit, which saves finding the zone again.
ProofState DfpnSearch::defend(AttackLevel level, float threshold, AnswersId plan) {
  const uint64_t nodesBefore = counter_->count();
  counter_->tick();
  const std::optional<ProofState> plain = board_.judgeDefender(level);
  ProofState found = plain ? *plain : winAfterPass(level, threshold);
  if (!plain && found.isProved()) {
    const ProofState fallback = found;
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
    found = beatDefences(level, threshold, fallback, moves);
    if (found.isOpen()) found.answers = plan;
  }
  table_.store(board_.key(level), found, counter_->count() - nodesBefore);
  return found;
}

ProofState DfpnSearch::winAfterPass(AttackLevel level, float threshold) {
  const float price = level == AttackLevel::kQuietMoves ? kPriceOfPassByVct : kPriceOfPassByVcf;
  board_.pass();
  std::optional<ProofState> found = board_.judgeAttacker();
  if (!found) found = table_.findSettled(board_.key(narrower(level)));
  if (!found) found = attack(narrower(level), threshold / price * kHeadroom);
  board_.undoPass();
  found->proofNumber *= price;
  return *found;
}

ProofState DfpnSearch::beatDefences(AttackLevel level, float threshold, const ProofState& fallback,
                                    const NodeMoves& moves) {
  probeChildren(level, *moves);
  for (Candidate& move : *moves) {
    if (patterns_.isForbidden(board_.defender(), move.square)) {
      move = {move.square, move.weight, ProofState::unplayable(), true};
    }
  }
  const bool shares = isShared(threshold);
  while (true) {
    AndNodeChoice choice(*moves);
    if (choice.sum == 0) return record(fallback, *moves);
    const float scale = choice.doubt * (fallback.answers == kFinish ? 1 : kPriceOfSlowThreat);
    if (choice.sum * scale >= threshold || mustStop())
      return {std::max(choice.sum * scale, kLeastProofNumber)};

    if (shares) choice.prefer(*moves, freeDefence(level, *moves, choice.best));
    const Candidate move = (*moves)[choice.best];
    board_.play(move.square);
    if (shares) mark(level, true);
    ProofState after = move.isSearched ? ProofState{} : simulateSiblings(level, fallback, moves);
    if (!after.isProved())
      after = attack(level, threshold / scale * kHeadroom - choice.sum + choice.most);
    if (shares) mark(level, false);
    board_.undo(move.square);
    if (shares) probeChildren(level, *moves);
    (*moves)[choice.best] = {move.square, move.weight, after, true};
  }
}

/// Lists the moves that `fallback` is not known to beat. The list is void if the counter stops.
void DfpnSearch::addDefences(const ProofState& fallback) {
  const auto add = [&](Square square) { candidates_.push_back(guessDefence(patterns_, square)); };
  SquareSet zone;
  if (!board_.usesShortcuts()) {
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

void DfpnSearch::probeChildren(AttackLevel level, std::span<Candidate> moves) const {
  for (const Candidate& move : moves) table_.prefetch(board_.keyAfter(move.square, level));
  for (Candidate& move : moves) {
    if (!move.state.isOpen()) continue;
    if (const std::optional<ProofState> known = table_.find(board_.keyAfter(move.square, level))) {
      move = {move.square, move.weight, *known, true};
    }
  }
}

/// Makes the proof of a position whose defences are all beaten.
ProofState DfpnSearch::record(const ProofState& fallback, std::span<const Candidate> defences) {
  // In Renju the fallback also answers a pass.
  const bool listsAll = !board_.usesShortcuts() && !patterns_.game().isRenju();
  int plies = listsAll ? 0 : fallback.plies;
  for (const Candidate& defence : defences) {
    KINROW_ASSERT(defence.state.isProved());
    plies = std::max<int>(plies, defence.state.plies);
  }
  const AnswersId id = store(listsAll ? Attack{} : fallback.attack(), defences, plies + 1);
  return isFull_ ? ProofState{} : ProofState::proved(kNoSquare, id, plies + 1);
}

/// Gives kFinish if the store is full. A defence that is not beaten yet is stored with no move.
AnswersId DfpnSearch::store(Attack fallback, std::span<const Candidate> defences, int plies) {
  draft_.assign(1, fallback);
  for (const Candidate& defence : defences) {
    Attack& answer =
        draft_.emplace_back(defence.state.isProved() ? defence.state.attack() : Attack{});
    answer.defence = defence.square;
  }
  const std::optional<AnswersId> id = store_.add(draft_, plies);
  isFull_ = isFull_ || !id;
  return id.value_or(kFinish);
}

}  // namespace kinrow
