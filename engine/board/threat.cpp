#include "engine/board/threat.h"

namespace kinrow {
namespace {

/// How many of a cell's lines have each kind of shape.
struct Tally {
  Tally operator+(Shape shape) const {
    Tally sum = *this;
    if (shape == Shape::kFive) {
      ++sum.fives;
    } else if (shape >= Shape::kFour) {
      ++sum.fours;
      sum.openFours += shape == Shape::kOpenFour ? 1 : 0;
    } else if (shape >= Shape::kSplitThree) {
      ++sum.threes;
    } else if (shape >= Shape::kSplitTwo) {
      ++sum.leads;
    } else if (shape == Shape::kFoul) {
      ++sum.fouls;
    }
    return sum;
  }

  Threat threat(bool canFoul) const {
    if (fives > 0) return Threat::kFive;
    if (canFoul && (fouls > 0 || fours > 1)) return Threat::kFoul;
    if (openFours > 0 || fours > 1) return Threat::kOpenFour;
    if (fours > 0 && threes > 0) return Threat::kFourAndThree;
    if (fours > 0) return leads > 0 ? Threat::kFourAndLead : Threat::kFour;
    if (threes > 1) return Threat::kDoubleThree;
    if (threes > 0) return leads > 0 ? Threat::kThreeAndLead : Threat::kThree;
    if (leads > 0) return leads > 1 ? Threat::kDoubleLead : Threat::kLead;
    return Threat::kNone;
  }

  int fives = 0;
  int openFours = 0;
  int fours = 0;
  int threes = 0;
  int leads = 0;
  int fouls = 0;
};

}  // namespace

const ThreatTable& ThreatTable::of(const Game& game, Side side) {
  if (game.isRenju() && side == kX) {
    static const ThreatTable withFouls(true);
    return withFouls;
  }
  static const ThreatTable plain(false);
  return plain;
}

ThreatTable::ThreatTable(bool canFoul) {
  for (int three = 0; three < 1 << 12; ++three) {
    const Tally tally = Tally() + Shape(three & 15) + Shape(three >> 4 & 15) + Shape(three >> 8);
    for (int last = 0; last < 16; ++last) {
      threats_[three << 4 | last] = (tally + Shape(last)).threat(canFoul);
    }
  }
}

}  // namespace kinrow
