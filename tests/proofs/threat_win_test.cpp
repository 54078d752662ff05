#include <gtest/gtest.h>

#include "engine/base/random.h"
#include "engine/game/notation.h"
#include "engine/game/referee.h"
#include "tests/proofs/proof_support.h"

namespace kinrow::test {
namespace {

constexpr int kNever = 1000;
constexpr int kPliesOfBruteForce = 7;

Limits only(Threats threats) {
  Limits limits;
  limits.goal = Goal::kDistance;
  limits.only = threats;
  return limits;
}

bool canWinAtOnce(const Position& position, Side side) {
  return std::ranges::any_of(position.openCells(),
                             [&](Cell cell) { return referee::winsAt(position, cell, side); });
}

/// The length of the shortest win by fours, by the referee alone, if it is at most `most`.
int pliesOfVcf(const Position& position, int most) {
  const Side attacker = position.toMove();
  if (canWinAtOnce(position, attacker)) return 1;
  if (most < 3) return kNever;
  int shortest = kNever;
  for (const Cell four : referee::legalMoves(position)) {
    Position attacked = position;
    if (referee::play(attacked, four) != Result::kOngoing || !canWinAtOnce(attacked, attacker) ||
        canWinAtOnce(attacked, opponent(attacker))) {
      continue;
    }
    int longest = 3;
    for (const Cell reply : referee::legalMoves(attacked)) {
      Position answered = attacked;
      const bool goesOn = referee::play(answered, reply) == Result::kOngoing;
      const int left = std::min(most, shortest - 2) - 2;
      longest = std::max(longest, goesOn ? 2 + pliesOfVcf(answered, left) : kNever);
      if (longest >= shortest) break;
    }
    shortest = std::min(shortest, longest);
    if (shortest == 3) break;
  }
  return shortest;
}

/// A crowded board on which nobody can win at once.
GameState quietState(const Game& game, Random& random) {
  GameState state{Position(game)};
  for (int tries = 22 + random.below(10); tries > 0; --tries) {
    state.play(random.pick(state.legalMoves()));
    if (canWinAtOnce(state.position(), opponent(state.toMove()))) state.undo();
  }
  return state;
}

TEST(ThreatWin, VcfAgreesWithBruteForceUnderEveryRule) {
  Random random(19);
  Engine engine(smallOptions());
  for (const char* name :
       {"freestyle:8x8", "standard:8x8", "renju:8x8", "caro:8x8", "caro-overline:8x8"}) {
    int longWins = 0;
    for (int trial = 0; trial < 20; ++trial) {
      const GameState state = quietState(Game::parse(name), random);
      SCOPED_TRACE(name + (" " + toFen(state.position())));
      const int plies = pliesOfVcf(state.position(), kPliesOfBruteForce);
      const Report report = engine.search(state, only(Threats::kVcf));
      EXPECT_EQ(report.isExhausted, true);
      const int found = report.verdict.withinPlies.value_or(kNever);
      ASSERT_EQ(found > kPliesOfBruteForce ? kNever : found, plies);
      if (found != kNever) expectWinningLine(state, report);
      longWins += plies > 3 && plies != kNever ? 1 : 0;
    }
    EXPECT_GT(longWins, 0) << name;
  }
}

TEST(ThreatWin, WhiteWinsOnACellForbiddenToBlack) {
  const GameState state = stateOf("renju", "i9e9f8h9i8h8j8e7h7g7j7i7k7l6g6e5i6f5g5");
  for (const Limits& limits : {only(Threats::kVcf), weakSolve(5000)}) {
    const Report report = Engine(smallOptions()).search(state, limits);
    ASSERT_TRUE(report.verdict.isWin());
    expectWinningLine(state, report);
  }
}

TEST(ThreatWin, VctFindsWhatVcfCannot) {
  const GameState state = stateOf("freestyle", "h8 a1 i8 o1 j9 a15 j10 o15");
  Engine engine(smallOptions());
  const Report byFours = engine.search(state, only(Threats::kVcf));
  EXPECT_FALSE(byFours.verdict.isKnown());
  EXPECT_EQ(byFours.isExhausted, true);

  const Report byThreats = engine.search(state, only(Threats::kVct));
  EXPECT_EQ(byThreats.verdict.withinPlies, 5);
  EXPECT_EQ(byThreats.isExhausted, true);
  expectWinningLine(state, byThreats);
}

TEST(ThreatWin, ALimitIsNoProofThatThereIsNone) {
  Limits limits = only(Threats::kVct);
  limits.nodes = 1;
  const Report report = Engine(smallOptions()).search(stateOf("renju", kLongWin), limits);
  EXPECT_FALSE(report.verdict.isKnown());
  EXPECT_EQ(report.isExhausted, false);
}

}  // namespace
}  // namespace kinrow::test
