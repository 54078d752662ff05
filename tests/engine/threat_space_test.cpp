#include "engine/board/threat_space.h"

#include <gtest/gtest.h>

#include "engine/board/situation.h"
#include "engine/game/notation.h"
#include "tests/engine/helpers.h"

namespace kinrow::test {
namespace {

constexpr std::array kRules{"freestyle:9x9", "standard:9x9", "renju:9x9", "caro:9x9",
                            "caro-overline:9x9"};

/// Visits the positions of random games in which a search would look for a threat sequence.
template <class Visit>
void forEachOpenPosition(const Game& game, int games, Visit visit) {
  Random random(7);
  PatternBoard board(game);
  for (int count = 0; count < games; ++count) {
    for (GameState state(game); !state.isOver() && !state.mustPass();) {
      board.reset(state.position());
      const Situation situation = assessThreats(board);
      if (situation.isDecided()) break;
      SCOPED_TRACE(toFen(state.position()));
      if (situation.kind <= Situation::kThreatened) visit(state, board);
      const bool isForced = situation.kind == Situation::kForced;
      state.play(isForced ? cellOf(situation.move) : random.pick(state.legalMoves()));
    }
  }
}

/// x is to move, whatever the counts.
ThreatSequence sequenceOf(std::string_view rule, std::string_view ofX, std::string_view ofO) {
  const Game game = Game::parse(rule);
  const Position empty(game);
  PatternBoard board(game);
  board.reset(empty);
  for (const Side side : {kX, kO}) {
    for (const std::string_view move : splitMoves(side == kX ? ofX : ofO, game)) {
      if (board.toMove() != side) board.pass();
      board.play(squareOf(parseMove(move, empty)));
    }
  }
  if (board.toMove() != kX) board.pass();
  return ThreatSpaceSearch(game).find(board);
}

TEST(StarBoard, SeesTheThreatsThatPatternBoardSees) {
  for (const char* rule :
       {"freestyle:9x9", "standard:9x9", "caro:9x9", "freestyle:26x5", "freestyle:5x26"}) {
    SCOPED_TRACE(rule);
    StarBoard stars(Game::parse(rule));
    int openFours = 0;
    int threes = 0;
    int seenThrees = 0;
    forEachOpenPosition(Game::parse(rule), 20, [&](const GameState& state, PatternBoard& board) {
      stars.reset(board.lines());
      for (const Cell cell : state.position().openCells()) {
        for (const Side side : {kX, kO}) {
          const Threat threat = board.threat(side, squareOf(cell));
          const Surroundings made = stars.around(squareOf(cell), side);
          ASSERT_EQ(made.fours != 0, threat >= Threat::kFour);
          const bool wins = made.fours != 0 && stars.defencesToFours(made) == 0;
          ASSERT_EQ(wins, threat == Threat::kOpenFour);
          openFours += wins ? 1 : 0;
          if (made.fours != 0) continue;
          const bool isThree = stars.openPairs(made, made.threes) != 0;
          ASSERT_TRUE(threat >= Threat::kThree || !isThree);
          threes += threat >= Threat::kThree ? 1 : 0;
          seenThrees += isThree ? 1 : 0;
        }
      }
    });
    EXPECT_GT(openFours, 0);
    // It misses those that lead to two fours on one line, as in x.x.x.x.
    EXPECT_GT(10 * seenThrees, 8 * threes);
  }
}

TEST(StarBoard, SuspectsEveryFoulAndLittleElse) {
  const Game game = Game::parse("renju:9x9");
  StarBoard stars(game);
  int fouls = 0;
  int falseAlarms = 0;
  forEachOpenPosition(game, 200, [&](const GameState& state, PatternBoard& board) {
    stars.reset(board.lines());
    for (const Cell cell : state.position().openCells()) {
      const bool isFoul = board.isForbidden(kX, squareOf(cell));
      const bool seemsFoul = stars.seemsFoul(stars.around(squareOf(cell), kX));
      ASSERT_TRUE(seemsFoul || !isFoul);
      fouls += isFoul ? 1 : 0;
      falseAlarms += seemsFoul && !isFoul ? 1 : 0;
    }
  });
  EXPECT_LT(5 * falseAlarms, fouls);
}

TEST(ThreatSpaceSearch, FindsOnlyTrueVcfsAndMostlyTrueAttacks) {
  Engine engine(smallOptions());
  for (const char* rule : kRules) {
    SCOPED_TRACE(rule);
    ThreatSpaceSearch search(Game::parse(rule));
    int vcfs = 0;
    int likelyWins = 0;
    int provedWins = 0;
    forEachOpenPosition(Game::parse(rule), 40, [&](const GameState& state, PatternBoard& board) {
      const ThreatSequence found = search.find(board);
      if (!found) return;
      Limits limits = nodeLimit(20'000);
      limits.goal = Goal::kDistance;
      limits.only = found.plies > 0 ? Threats::kVcf : Threats::kVct;
      const Verdict verdict = engine.search(state, limits).verdict;
      EXPECT_TRUE(board.isEmpty(found.move) && !board.isForbidden(board.toMove(), found.move));
      if (found.plies > 0) {
        EXPECT_LE(verdict.withinPlies.value_or(kMaxCells), found.plies);
        ++vcfs;
      } else {
        provedWins += verdict.isWin() ? 1 : 0;
        ++likelyWins;
      }
    });
    EXPECT_GT(vcfs, 5);
    EXPECT_GT(10 * provedWins, 9 * likelyWins);
  }
}

TEST(ThreatSpaceSearch, JoinsFoursThatLeadNowhereAlone) {
  // Fours on e5 and e7 give e4 company, and then e8 makes two fours.
  const char* const ofO = "a5 i7 i12 e3";
  EXPECT_GE(sequenceOf("freestyle", "b5 c5 d5 f7 g7 h7 f9 g10 h11 e4", ofO).plies, 7);
  EXPECT_EQ(sequenceOf("freestyle", "b5 c5 d5 f9 g10 h11 e4", ofO).plies, 0);
}

TEST(ThreatSpaceSearch, LetsTheDefenderBreakAnAttackWithFours) {
  const char* const doubleThree = "f8 g8 h6 h7";
  EXPECT_TRUE(sequenceOf("freestyle", doubleThree, "a1"));
  // One four far away only gains a move, but these lead to an open one.
  EXPECT_TRUE(sequenceOf("freestyle", doubleThree, "c1 c2 c3"));
  EXPECT_FALSE(sequenceOf("freestyle", doubleThree, "c1 c2 c3 d4 e4"));
}

TEST(ThreatSpaceSearch, DeniesRenjusBlackADoubleThree) {
  const auto firstMove = [](const char* rule) {
    return sequenceOf(rule, "c8 d8 e6 e7", "a8 e4 f5 f6 b9").move;
  };
  EXPECT_EQ(firstMove("freestyle"), squareOf({4, 7}));
  EXPECT_NE(firstMove("renju"), squareOf({4, 7}));
}

}  // namespace
}  // namespace kinrow::test
