#include "engine/prove/vct/attack_board.h"

#include "engine/base/assertion.h"

namespace kinrow {
namespace {

constexpr int kNoPlyLimit = 2 * kMaxCells;

}  // namespace

AttackBoard::AttackBoard(const Game& game) : patterns_(game), stoneKeys_(kSquareCount) {
  Random random(1);
  for (auto& keys : stoneKeys_) keys = {random.nextWide(), random.nextWide()};
  // Checkpoints depend on the order in which these are drawn.
  levelKeys_ = {random.nextWide(), random.nextWide(), 0, random.nextWide()};
  turnKey_ = random.nextWide();
  attackerKey_ = random.nextWide();
  shortcutsKey_ = random.nextWide();
  levelKeys_[static_cast<int>(AttackLevel::kVcfThreats)] = random.nextWide();
}

void AttackBoard::reset(const Position& position, Side attacker, bool shortcuts,
                        std::optional<int> mostPlies) {
  patterns_.reset(position);
  attacker_ = attacker;
  shortcuts_ = shortcuts;
  key_ = keyFromScratch();
  pliesLeft_ = mostPlies.value_or(kNoPlyLimit);
  plyKey_ = mostPlies ? Random(2).nextWide() : 0;
}

Uint128 AttackBoard::keyFromScratch() const {
  Uint128 key = (attacker_ == kO ? attackerKey_ : 0) ^ (shortcuts_ ? shortcutsKey_ : 0) ^
                (patterns_.toMove() == kO ? turnKey_ : 0);
  for (const Side side : {kX, kO}) {
    for (int row = 0; row < patterns_.game().height(); ++row) {
      for (LineBits stones = patterns_.lines().stones(side, row); stones != 0;) {
        key ^= stoneKeys_[squareOf({popLowestIndex(stones), row})][side];
      }
    }
  }
  return key;
}

void AttackBoard::play(Square square) {
  KINROW_ASSERT(!patterns_.isForbidden(patterns_.toMove(), square));
  key_ ^= moveKey(square);
  patterns_.play(square);
  --pliesLeft_;
}

void AttackBoard::undo(Square square) {
  patterns_.undo();
  ++pliesLeft_;
  key_ ^= moveKey(square);
  KINROW_ASSERT(key_ % 16 != 0 || key_ == keyFromScratch());
}

void AttackBoard::pass() {
  key_ ^= turnKey_;
  patterns_.pass();
  --pliesLeft_;
}

void AttackBoard::undoPass() {
  key_ ^= turnKey_;
  patterns_.pass();
  ++pliesLeft_;
}

std::optional<ProofState> AttackBoard::judgeAttacker() {
  KINROW_ASSERT(patterns_.toMove() == attacker_ && pliesLeft_ >= 1);
  if (patterns_.hasAtLeast(attacker_, Threat::kFive)) {
    return ProofState::proved(patterns_.winningSquare(attacker_), kFinish, 1);
  }
  if (pliesLeft_ < 3) return ProofState::disproved();
  if (patterns_.hasAtLeast(attacker_, Threat::kOpenFour) &&
      !patterns_.hasAtLeast(defender(), Threat::kFive) && shortcuts_) {
    const Square square = patterns_.findThreat(attacker_, Threat::kOpenFour);
    if (!patterns_.isForbidden(attacker_, square)) return ProofState::proved(square, kFinish, 3);
  }
  return std::nullopt;
}

std::optional<ProofState> AttackBoard::judgeDefender(AttackLevel level) const {
  KINROW_ASSERT(patterns_.toMove() == defender());
  if (patterns_.hasAtLeast(defender(), Threat::kFive)) return ProofState::disproved();
  const int fives = patterns_.count(attacker_, Threat::kFive);
  // In Caro one stone can stop two.
  if (fives > 1 && !patterns_.game().closedRunFails() && shortcuts_) {
    return ProofState::proved(kNoSquare, kFinish, 2);
  }
  if (fives == 0 && (level == AttackLevel::kVcf || pliesLeft_ < 4 ||
                     patterns_.hasAtLeast(defender(), Threat::kOpenFour))) {
    return ProofState::disproved();
  }
  return std::nullopt;
}

}  // namespace kinrow
