#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>

#include "engine/prove/vct/attack_board.h"
#include "engine/prove/vct/relevance_zone.h"

// The attacks that the VCT search tries, and the features by which it rates them. tools/odds
// fits a number to each feature, and must be run again after any change here.

namespace kinrow {
namespace feature {

// Where each group of features starts.

/// The Threat that the move makes, so every move has exactly one of these.
constexpr int kThreat = 0;

/// Each Shape that it makes, and each that it stops.
constexpr int kShapeMade = kThreat + 12;
constexpr int kShapeStopped = kShapeMade + 16;

/// For each other cell of a line that the move builds, the line's kind and then the tier of what
/// that cell would make: across the line for the attacker, and anywhere for the defender.
constexpr int kOwnCrossing = kShapeStopped + 16;
constexpr int kEnemyCrossing = kOwnCrossing + 4 * 5;

/// Its relation to each of the last three attacks.
constexpr int kSequel = kEnemyCrossing + 4 * 5;

/// The Threat that it stops, from a double three up: if it threatens too, and if not.
constexpr int kThreatStopped = kSequel + 3 * 7;

constexpr int kBlocksThree = kThreatStopped + 2 * 6;
constexpr int kRenewsFourThree = kBlocksThree + 1;
constexpr int kIgnoresFourThree = kRenewsFourThree + 1;
constexpr int kCount = kIgnoresFourThree + 1;

/// A Shape as nothing, an open two, a closed three, a three or a four.
inline int kindOf(Shape shape) {
  static constexpr std::array<int, 16> kKinds{0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4};
  return kKinds[static_cast<int>(shape)];
}

/// A Threat as nothing, a lead, two leads, a three or a four.
inline int tierOf(Threat threat) {
  static constexpr std::array<int, 12> kTiers{0, 0, 1, 2, 3, 3, 3, 4, 4, 4, 4, 4};
  return kTiers[static_cast<int>(threat)];
}

/// The kind of line that joins a move to an earlier one, or else whether it is within two cells,
/// within four, or further.
inline int relationOf(const PatternBoard& board, Square square, Square earlier) {
  const Cell step = cellOf(square) - cellOf(earlier);
  const int distance = distanceBetween(cellOf(square), cellOf(earlier));
  for (int direction = 0; direction < 4 && distance < board.game().k(); ++direction) {
    if (step.column * kDirections[direction].row != step.row * kDirections[direction].column)
      continue;
    const int kind = kindOf(board.shape(board.toMove(), square, direction));
    if (kind > 0) return kind - 1;
  }
  return 4 + (distance > 2 ? 1 : 0) + (distance > 4 ? 1 : 0);
}

template <class Visit>
void forEachOfLine(const PatternBoard& board, Square square, int direction, Visit visit) {
  const Side me = board.toMove();
  const Shape made = board.shape(me, square, direction);
  visit(kShapeMade + static_cast<int>(made));
  visit(kShapeStopped + static_cast<int>(board.shape(opponent(me), square, direction)));
  const int kind = kindOf(made);
  if (kind == 0) return;

  const ThreatTable& threats = ThreatTable::of(board.game(), kO);
  const int reach = board.game().k() - (kind % 2 == 0 ? 1 : 2);
  board.forEachEmptyAlong(square, direction, reach, [&](Square other) {
    if (kindOf(board.shape(me, other, direction)) < kind) return;
    const CellShapes across = board.shapes(other) & ~(CellShapes{255} << 8 * direction);
    visit(kOwnCrossing + 5 * (kind - 1) + tierOf(threats.threatOf(across, me)));
    visit(kEnemyCrossing + 5 * (kind - 1) + tierOf(board.threat(opponent(me), other)));
  });
}

}  // namespace feature

/// Visits the index of each feature of an attack, as often as it applies. `earlier` holds the
/// attacker's moves so far.
template <class Visit>
void forEachFeature(const PatternBoard& board, Square square, std::span<const Square> earlier,
                    Visit visit) {
  const Side me = board.toMove();
  const Side defender = opponent(me);
  const Threat made = board.threat(me, square);
  const Threat stopped = board.threat(defender, square);
  const bool isQuiet = made < Threat::kThree;
  visit(feature::kThreat + static_cast<int>(made));
  for (int direction = 0; direction < 4; ++direction) {
    feature::forEachOfLine(board, square, direction, visit);
  }
  for (int age = 0; age < 3 && age < std::ssize(earlier); ++age) {
    visit(feature::kSequel + 7 * age + feature::relationOf(board, square, earlier.rbegin()[age]));
  }
  if (stopped >= Threat::kDoubleThree) {
    visit(feature::kThreatStopped + (isQuiet ? 6 : 0) + static_cast<int>(stopped) -
          static_cast<int>(Threat::kDoubleThree));
  }
  if (made < Threat::kFour && board.hasAtLeast(defender, Threat::kOpenFour)) {
    visit(feature::kBlocksThree);
  }
  if (isQuiet && board.hasAtLeast(me, Threat::kFourAndThree)) visit(feature::kRenewsFourThree);
  if (std::max(made, stopped) < Threat::kFour &&
      board.hasAtLeast(defender, Threat::kFourAndThree)) {
    visit(feature::kIgnoresFourThree);
  }
}

/// Visits the moves that are worth a try for the attacker, who is to move and cannot win at once.
template <class Visit>
void forEachAttack(PatternBoard& board, AttackLevel level, Visit visit) {
  const Side me = board.toMove();
  const Side defender = opponent(me);
  const auto offer = [&](Square square) {
    if (!board.isForbidden(me, square)) visit(square);
  };
  if (level != AttackLevel::kVcf && board.hasAtLeast(defender, Threat::kOpenFour)) {
    SquareSet blocks;
    addSpoilers(board, defender, board.findThreat(defender, Threat::kOpenFour), blocks);
    blocks.forEachEmpty(board, [&](Square square) {
      if (board.threat(me, square) < Threat::kFour) offer(square);
    });
    level = AttackLevel::kVcf;
  }
  constexpr std::array kLeastThreat{Threat::kFour, Threat::kThree, Threat::kLead, Threat::kLead};
  board.forEachThreat(me, kLeastThreat[static_cast<int>(level)], offer);
  if (level > AttackLevel::kVct) {
    board.forEachThreat(defender, Threat::kDoubleThree, [&](Square square) {
      if (board.threat(me, square) < Threat::kLead) offer(square);
    });
  }
}

}  // namespace kinrow
