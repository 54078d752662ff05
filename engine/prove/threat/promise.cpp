#include "engine/prove/threat/promise.h"

#include <algorithm>
#include <cmath>

#include "engine/prove/threat/zone.h"

namespace kinrow {
namespace {

constexpr size_t kMostAttacks = 24;

/// A Shape as nothing, an open two, a closed three, a three or a four.
constexpr std::array<int, 16> kKindOfShape{0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4};

/// A Threat as nothing, a lead, two leads, a three or a four.
constexpr std::array<int, 12> kTierOfThreat{0, 0, 1, 2, 3, 3, 3, 4, 4, 4, 4, 4};

// An attack's log-odds, in hundredths, are a sum of the terms below. They were fitted by logistic
// regression to the moves in proofs of positions from self-play.

/// By the Threat that the move makes, and by each Shape that it makes or stops.
constexpr std::array<int, 12> kOddsOfThreat{-829, -733, -901, -731, -913, -574,
                                            -688, -962, -594, -440, -733, -733};
constexpr std::array<int, 16> kOddsOfShapeMade{-4,  0,  3,  21,  4,  17,  -8, -1,
                                               -10, 24, 53, 215, 15, 196, 0,  0};
constexpr std::array<int, 16> kOddsOfShapeStopped{5,  0,  -4, 10, 4,  -18, 8,   18,
                                                  18, 26, 54, 77, 88, 138, 309, 0};

/// For each other cell of a line that the move builds, by the line's kind and then by the tier of
/// what that cell would make: across the line for the attacker, and anywhere for the defender.
constexpr std::array<std::array<int, 5>, 4> kOddsOfOwnCrossing{
    {{-34, -7, 17, 7, 169}, {-46, 16, 57, 202, -68}, {96, 111, 93, -4, -76}, {84, 109, 56, 8, 0}}};
constexpr std::array<std::array<int, 5>, 4> kOddsOfEnemyCrossing{
    {{33, 21, -2, -8, -6}, {13, 4, 11, -5, 59}, {107, 81, 72, -4, -62}, {89, 57, 77, 66, -34}}};

/// For each of the last three attacks: by the kind of line that joins the move to it, or else by
/// whether it is within two cells, within four, or further.
constexpr std::array<std::array<int, 7>, 3> kOddsOfSequel{{{79, 16, 134, 22, -35, -44, -130},
                                                           {16, -26, 56, 16, -33, -10, -29},
                                                           {-43, -20, 63, 33, 3, -5, -35}}};

/// By the Threat that the move stops, from a double three up: if it threatens too, and if not.
constexpr std::array<std::array<int, 6>, 2> kOddsOfThreatStopped{
    {{21, 45, 35, 33, 113, 0}, {2, 113, 103, 68, 140, 0}}};

constexpr int kOddsOfBlockingThree = 44;
constexpr int kOddsOfRenewingFourThree = 118;
constexpr int kOddsOfIgnoringFourThree = -225;

int kindOf(Shape shape) {
  return kKindOfShape[static_cast<int>(shape)];
}
int tierOf(Threat threat) {
  return kTierOfThreat[static_cast<int>(threat)];
}

int oddsOfLine(const PatternBoard& board, Square square, int direction) {
  const Side me = board.toMove();
  const Shape made = board.shape(me, square, direction);
  int odds = kOddsOfShapeMade[static_cast<int>(made)] +
             kOddsOfShapeStopped[static_cast<int>(board.shape(opponent(me), square, direction))];
  const int kind = kindOf(made);
  if (kind == 0) return odds;

  const ThreatTable& threats = ThreatTable::of(board.game(), kO);
  const int reach = board.game().k() - (kind % 2 == 0 ? 1 : 2);
  board.forEachEmptyAlong(square, direction, reach, [&](Square other) {
    if (kindOf(board.shape(me, other, direction)) < kind) return;
    const CellShapes across = board.shapes(other) & ~(CellShapes{255} << 8 * direction);
    odds += kOddsOfOwnCrossing[kind - 1][tierOf(threats.threatOf(across, me))] +
            kOddsOfEnemyCrossing[kind - 1][tierOf(board.threat(opponent(me), other))];
  });
  return odds;
}

/// The column of kOddsOfSequel.
int relationOf(const PatternBoard& board, Square square, Square earlier) {
  const Cell step = cellOf(square) - cellOf(earlier);
  const int distance = std::max(std::abs(step.column), std::abs(step.row));
  for (int direction = 0; direction < 4 && distance < board.game().k(); ++direction) {
    if (step.column * kDirections[direction].row != step.row * kDirections[direction].column)
      continue;
    const int kind = kindOf(board.shape(board.toMove(), square, direction));
    if (kind > 0) return kind - 1;
  }
  return 4 + (distance > 2 ? 1 : 0) + (distance > 4 ? 1 : 0);
}

Candidate guessAttack(const PatternBoard& board, Square square, std::span<const Square> earlier,
                      int odds) {
  const Side me = board.toMove();
  const Threat made = board.threat(me, square);
  const Threat stopped = board.threat(opponent(me), square);
  const bool isQuiet = made < Threat::kThree;
  odds += kOddsOfThreat[static_cast<int>(made)];
  if (stopped >= Threat::kDoubleThree) {
    odds += kOddsOfThreatStopped[isQuiet][static_cast<int>(stopped) -
                                          static_cast<int>(Threat::kDoubleThree)];
  }
  if (isQuiet && board.hasAtLeast(me, Threat::kFourAndThree)) odds += kOddsOfRenewingFourThree;
  if (std::max(made, stopped) < Threat::kFour &&
      board.hasAtLeast(opponent(me), Threat::kFourAndThree)) {
    odds += kOddsOfIgnoringFourThree;
  }
  for (int direction = 0; direction < 4; ++direction) odds += oddsOfLine(board, square, direction);
  for (size_t age = 0; age < std::min(kOddsOfSequel.size(), earlier.size()); ++age) {
    odds += kOddsOfSequel[age][relationOf(board, square, earlier[earlier.size() - 1 - age])];
  }
  // The bounds keep every cost finite and above zero.
  return {square, std::exp(static_cast<float>(std::clamp(odds, -1500, 1500)) / 100)};
}

int worthOfShapes(const PatternBoard& board, Side side, Square square) {
  constexpr std::array<int, 16> kWorth{0, 0, 0, 1, 1, 2, 4, 5, 6, 5, 7, 10, 12, 9, 20, 20};
  int worth = 0;
  for (int direction = 0; direction < 4; ++direction) {
    worth += kWorth[static_cast<int>(board.shape(side, square, direction))];
  }
  return worth;
}

}  // namespace

void addAttacks(PatternBoard& board, Means means, std::span<const Square> earlier,
                std::vector<Candidate>& candidates) {
  const Side me = board.toMove();
  const Side defender = opponent(me);
  const std::ptrdiff_t first = std::ssize(candidates);
  const auto add = [&](Square square, int odds = 0) {
    if (!board.isForbidden(me, square))
      candidates.push_back(guessAttack(board, square, earlier, odds));
  };
  if (means != Means::kFours && board.hasAtLeast(defender, Threat::kOpenFour)) {
    SquareSet blocks;
    addSpoilers(board, defender, board.findThreat(defender, Threat::kOpenFour), blocks);
    blocks.forEachEmpty(board, [&](Square square) {
      if (board.threat(me, square) < Threat::kFour) add(square, kOddsOfBlockingThree);
    });
    means = Means::kFours;
  }
  constexpr std::array kLeastThreat{Threat::kFour, Threat::kThree, Threat::kLead};
  board.forEachThreat(me, kLeastThreat[static_cast<int>(means)], add);
  if (means == Means::kQuietMoves) {
    board.forEachThreat(defender, Threat::kDoubleThree, [&](Square square) {
      if (board.threat(me, square) < Threat::kLead) add(square);
    });
  }
  if (candidates.size() > first + kMostAttacks) {
    std::sort(candidates.begin() + first, candidates.end(),
              [](const Candidate& a, const Candidate& b) {
                return std::pair(a.weight, a.square) > std::pair(b.weight, b.square);
              });
    candidates.resize(first + kMostAttacks);
  }
}

Candidate guessDefence(const PatternBoard& board, Square square) {
  const Side me = board.toMove();
  const int worth =
      worthOfShapes(board, opponent(me), square) + 2 * worthOfShapes(board, me, square);
  // A plain four mostly just puts the question off, and is quickly dealt with after the others.
  const Threat made = board.threat(me, square);
  const bool onlyDelays = made == Threat::kFour || made == Threat::kFourAndLead;
  return {square, std::exp(static_cast<float>(worth) / 10) * (onlyDelays ? 0.03F : 1)};
}

}  // namespace kinrow
