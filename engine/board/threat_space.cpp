#include "engine/board/threat_space.h"

#include <algorithm>

#include "engine/base/assertion.h"
#include "engine/base/tunable.h"

namespace kinrow {
namespace {

/// Bounds the work where many independent threats could be tried in every order.
KINROW_TUNABLE(kMostThreatSteps, 200);
KINROW_TUNABLE(kMostThrees, 4);

constexpr Star kOnlyCentre = 1 << kStarCentre;

}  // namespace

void ThreatSpaceSearch::Debt::add(Square centre, Star cells) {
  const Debt old = *this;
  for (count_ = 0; cells != 0 && count_ < kMostDefences;) {
    const auto square = static_cast<int16_t>(popSquare(centre, cells));
    Debt rest = old;
    rest.payWith(square);
    if (!rest.isOwed()) cells_[count_++] = square;
  }
}

void ThreatSpaceSearch::Debt::payWith(Square square) {
  for (int index = 0; index < count_; ++index) {
    if (cells_[index] == square) count_ = -1;
  }
}

ThreatSequence ThreatSpaceSearch::find(const PatternBoard& root) {
  KINROW_ASSERT(root.game().k() == StarBoard::kK);
  KINROW_ASSERT(!root.hasAtLeast(kX, Threat::kFive) && !root.hasAtLeast(kO, Threat::kFive));
  root_ = &root;
  attacker_ = root.toMove();
  defender_ = opponent(attacker_);
  threats_.clear();
  firstThreats_.clear();
  root.forEachThreat(attacker_, Threat::kThree, [&](Square square) {
    const Threat threat = root.threat(attacker_, square);
    threats_.toggle(square, threat >= Threat::kFour ? LinePlanes::kBothPlanes : 1);
    // A three alone leads nowhere, unless another threat comes first. A branch would be a toss.
    firstThreats_.push(static_cast<int16_t>(square));
    firstThreats_.resize(firstThreats_.size() - (threat == Threat::kThree ? 1 : 0));
  });
  if (firstThreats_.empty()) return {};
  board_.reset(root.lines());
  const ThreatSequence attack = attackWith(kMostThrees);
  if (!attack || attack.plies > 0) return attack;
  const ThreatSequence vcf = attackWith(0);
  return vcf.plies > 0 ? vcf : attack;
}

ThreatSequence ThreatSpaceSearch::attackWith(int mostThrees) {
  stepsLeft_ = kMostThreatSteps;
  const Progress start{0, mostThrees, debtAtRoot()};
  for (const Square first : firstThreats_) {
    if (winsFrom(first, start)) return {first, plies_};
  }
  return {};
}

ThreatSpaceSearch::Debt ThreatSpaceSearch::debtAtRoot() const {
  Debt debt;
  if (!root_->hasAtLeast(defender_, Threat::kOpenFour)) return debt;
  root_->forEachThreat(defender_, Threat::kOpenFour, [&](Square square) {
    const Surroundings made = board_.around(square, defender_);
    debt.add(square, (cellsOfWindows(made.fours) & made.empty) | kOnlyCentre);
  });
  return debt;
}

/// Whether the attacker has a threat on this empty cell, and wins with it.
bool ThreatSpaceSearch::winsFrom(Square threat, Progress progress) {
  KINROW_ASSERT(board_.isEmpty(threat));
  if (--stepsLeft_ < 0 || ++progress.length > kLongestLine) return false;
  const Surroundings made = board_.around(threat, attacker_);
  if (isRenju_ && attacker_ == kX && board_.seemsFoul(made)) return false;
  progress.debt.payWith(threat);

  const bool isFour = made.fours != 0;
  const Star threes = board_.openPairs(made, made.threes);
  if (!isFour && (threes == 0 || progress.debt.isOwed() || progress.threesLeft-- == 0))
    return false;
  const Star defences =
      isFour ? board_.defencesToFours(made) : board_.defencesToThrees(made, threes);
  Star block = defences;
  if (defences == 0 || (isFour && seemsForbidden(popSquare(threat, block), defender_))) {
    needed_.clear();
    need(threat, cellsOfWindows(isFour ? made.fours : threes | threes << 1) & made.empty);
    plies_ = defences == 0 ? 2 * progress.length + 1 : 0;
  } else if (!winsAfter(threat, made, defences, progress)) {
    return false;
  }
  if (!isFour) {
    if (isRefutedByFours(threat, defences)) return false;
    plies_ = 0;
  }
  need(threat, defences | kOnlyCentre);
  return true;
}

/// The next threat uses this one's stone, or was there at the root and shares a window with it.
bool ThreatSpaceSearch::winsAfter(Square threat, const Surroundings& made, Star defences,
                                  Progress progress) {
  const Star live = made.live & ~windowsWithAnyOf(defences);
  const bool mayMakeThree = progress.threesLeft > 0 && !progress.debt.isOwed();
  const auto [oldThreats, oldFours] = threats_.around(threat, 0);
  const Star shared = cellsOfWindows(made.fours != 0 ? live : made.twos & live);
  const Star pairs = board_.openPairs(made, made.twos & live);
  const Star empty = made.empty & ~defences;
  const Star fours = (cellsOfWindows(made.threes & live) | (shared & oldFours)) & empty;
  const Star threes = mayMakeThree ? (pairs * 0b11110 | (shared & oldThreats)) & empty & ~fours : 0;
  if ((fours | threes) == 0) return false;

  const int earlierAnswers = answers_.size();
  board_.toggle(threat, attacker_);
  Square check = kNoSquare;
  bool goesOn = true;
  while (defences != 0) goesOn &= defend(popSquare(threat, defences), progress, check);
  bool wins = false;
  if (check != kNoSquare) {
    wins = goesOn && board_.isEmpty(check) && winsFrom(check, progress);
  } else if (goesOn) {
    for (Star cells : {fours, progress.debt.isOwed() ? 0 : threes}) {
      while (cells != 0 && !wins) wins = winsFrom(popSquare(threat, cells), progress);
    }
  }
  for (int index = earlierAnswers; index < answers_.size(); ++index) {
    board_.toggle(answers_[index], defender_);
  }
  answers_.resize(earlierAnswers);
  board_.toggle(threat, attacker_);
  return wins;
}

/// Plays one of the defender's stones. `check` becomes the cell that stops his four. False if he
/// has more than one stone can stop.
bool ThreatSpaceSearch::defend(Square square, Progress& progress, Square& check) {
  const Surroundings made = board_.around(square, defender_);
  board_.toggle(square, defender_);
  answers_.push(static_cast<int16_t>(square));
  if (made.fours != 0) {
    Star blocks = board_.defencesToFours(made) & cellsOfWindows(made.fours);
    if (blocks == 0 || check != kNoSquare) return false;
    check = popSquare(square, blocks);
  }
  if (const Star threes = board_.openPairs(made, made.threes); threes != 0) {
    progress.debt.add(square, board_.defencesToThrees(made, threes));
  }
  return true;
}

/// A three gives the defender time for fours. They refute it if they win, or take a cell that the
/// rest of the attack needs. So does a defence to the three itself, if earlier fours have made it a
/// four.
bool ThreatSpaceSearch::isRefutedByFours(Square three, Star defences) {
  const std::span<const int16_t> later(needed_.begin(), needed_.end());
  need(three, defences);
  bool isRefuted = false;
  const auto tryFour = [&](Square four) { isRefuted = isRefuted || refutes(four, later); };
  board_.toggle(three, attacker_);
  root_->forEachThreat(defender_, Threat::kFour, tryFour);
  for (const Square answer : answers_) {
    const Surroundings made = board_.around(answer, defender_);
    for (Star cells = cellsOfWindows(made.threes) & made.empty; cells != 0;) {
      tryFour(popSquare(answer, cells));
    }
  }
  board_.toggle(three, attacker_);
  needed_.resize(static_cast<int>(later.size()));
  return isRefuted;
}

/// Whether the defender has a four here that reaches a goal, or leads to one on any needed cell.
bool ThreatSpaceSearch::refutes(Square four, std::span<const int16_t> goals) {
  if (!board_.isEmpty(four)) return false;
  const Surroundings made = board_.around(four, defender_);
  if (made.fours == 0) return false;
  const Star blocks = board_.defencesToFours(made) & cellsOfWindows(made.fours);
  if (--stepsLeft_ < 0 || blocks == 0) return true;
  Star cells = blocks;
  const Square block = popSquare(four, cells);
  board_.toggle(four, defender_);
  bool isRefuted = seemsForbidden(block, attacker_);
  if (!isRefuted && board_.around(block, attacker_).fours == 0) {
    isRefuted = std::ranges::count(goals, four) > 0;
    board_.toggle(block, attacker_);
    cells = cellsOfWindows((made.twos | made.threes) & ~windowsWithAnyOf(blocks)) & made.empty;
    while (cells != 0 && !isRefuted) {
      isRefuted = refutes(popSquare(four, cells), {needed_.begin(), needed_.end()});
    }
    board_.toggle(block, attacker_);
  }
  board_.toggle(four, defender_);
  return isRefuted;
}

bool ThreatSpaceSearch::seemsForbidden(Square square, Side side) const {
  return isRenju_ && side == kX && board_.seemsFoul(board_.around(square, side));
}

void ThreatSpaceSearch::need(Square centre, Star cells) {
  while (cells != 0) needed_.push(static_cast<int16_t>(popSquare(centre, cells)));
}

}  // namespace kinrow
