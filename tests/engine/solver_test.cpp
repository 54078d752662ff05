
#include <gtest/gtest.h>

#include "engine/game/notation.h"
#include "engine/game/referee.h"
#include "engine/prove/exact/exact_solver.h"
#include "tests/engine/helpers.h"
#include "tests/support/minimax.h"

namespace kinrow::test {
namespace {

/// An exact solver with a table of any size.
class SolverRig {
 public:
  SolverRig(const Game& game, size_t tableBytes, int threads, InstructionSet instructions)
      : table_(tableBytes / sizeof(CacheLine)),
        pool_(threads),
        solver_(game, {std::as_writable_bytes(std::span(table_)), pool_, control_, nullptr,
                       instructions}) {
    control_.start({}, {});
  }

  /// Begins with a budget of `budget` nodes, so that a small one stops it at many places.
  ProvedScore solve(const Position& position, uint64_t budget) {
    ProvedScore known = solver_.recall(position);
    while (!solver_.narrow(position, {}, known, budget)) budget *= 2;
    return known;
  }

 private:
  struct alignas(64) CacheLine {
    std::array<std::byte, 64> bytes;
  };

  std::vector<CacheLine> table_;
  ThreadPool pool_;
  StopControl control_;
  ExactSolver solver_;
};

void expectAgreementFrom(const Position& start, Random& random) {
  Minimax minimax;
  minimax.scoreOf(start);
  SolverRig roomy(start.game(), 1 << 16, 1, bestInstructionSet());
  SolverRig tiny(start.game(), 256, 2, InstructionSet::kPortable);
  for (const auto& [position, score] : minimax.solved()) {
    for (SolverRig* const rig : {&roomy, &tiny}) {
      const ProvedScore known = rig->solve(position, 1 + random.below(40));
      ASSERT_EQ(known.range.lower, score) << start.game().spec() << " " << toFen(position);
      ASSERT_EQ(minimax.scoreOf(position, known.move.value()), score) << toFen(position);
    }
  }
}

TEST(Solver, AgreesWithMinimaxInEveryPositionOfSmallBoards) {
  Random random(2);
  std::vector<const char*> specs{"tictactoe", "mnk:1x7:3", "standard:7x1:2", "connect4:4x3:3",
                                 "connect4:3x3:2"};
  if (!kSanitized) {
    specs.insert(specs.end(), {"standard:5x2:3", "connect4:3x5:3", "connect4:6x2", "connect4:4x4"});
  }
  for (const char* const spec : specs) expectAgreementFrom(Position(Game::parse(spec)), random);
}

/// A random game that is still going on with this many cells empty.
Position randomEnding(const Game& game, int empties, Random& random) {
  GameState state(game);
  for (int failures = 0; state.position().emptyCount() > empties;) {
    state.play(state.mustPass() ? kPass : random.pick(state.legalMoves()));
    if (!state.isOver()) continue;
    state.undo();
    for (int back = ++failures / 8; back > 0 && !state.moves().empty(); --back) state.undo();
    failures %= 64;
  }
  return state.position();
}

TEST(Solver, AgreesWithMinimaxInEndingsUnderEveryRule) {
  Random random(3);
  for (const char* const spec :
       {"renju:7x7", "caro:7x7", "caro-overline:8x7", "standard:7x6:4", "connect4:6x5",
        "connect4:8x7:5", "connect4:9x7:5", "connect4:8x15:7", "connect4:13x9:7", "connect4:5x6"}) {
    const Game game = Game::parse(spec);
    for (int round = 0; round < (kSanitized ? 1 : 4); ++round) {
      expectAgreementFrom(randomEnding(game, game.hasGravity() ? 10 : 7, random), random);
    }
  }
}

void expectScores(const std::vector<std::vector<std::string>>& table, std::string_view game,
                  const Options& options) {
  Engine engine(options);
  for (const auto& row : table) {
    const GameState state = stateOf(game, row[0]);
    const Verdict verdict = engine.search(state, exactValue()).verdict;
    ASSERT_EQ(exactScoreOf(verdict, state.position().emptyCount()), std::stoi(row[1])) << row[0];
  }
}

TEST(Solver, GetsTheScoresOfOtherSizesWithEveryInstructionSet) {
  for (const std::string size : {"6x5", "8x7", "9x7"}) {
    const auto table = readTable(sourcePath("tests/data/scores-" + size + ".txt"));
    ASSERT_EQ(table.size(), 20U);
    for (const InstructionSet set : runnableInstructionSets()) {
      Options options = smallOptions();
      options.instructions = set;
      expectScores(table, "connect4:" + size, options);
    }
  }
}

TEST(Solver, GetsPonsScores) {
  if (!exists(sharedDataPath("connect4")))
    GTEST_SKIP() << "Pons's test sets are not beside the checkout";
  for (const std::string set : {"L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2"}) {
    auto table = readTable(sharedDataPath("connect4/Test_" + set));
    table.resize((set == "L1_R2" ? 20 : 1000) / (kSanitized ? 20 : 1));
    expectScores(table, "connect4", smallOptions());
  }
}

TEST(Solver, TwoThreadsGetTheSameScores) {
  expectScores({{"226744515337", "7"}, {"475772722323", "4"}}, "connect4", smallOptions(2));
  expectScores({{"startpos", "0"}}, "connect4:5x5", smallOptions(2));
  expectScores({{"startpos", "0"}}, "mnk:4x4:4", smallOptions(2));
}

TEST(Solver, EmptyConnectFourBoardsHaveTheirValuesAndLengths) {
  Engine engine(smallOptions());
  for (const char* const size : {"4x4", "5x4", "4x5", "4x6", "5x5", "7x4"}) {
    const GameState state(Game::parse(std::string("connect4:") + size));
    EXPECT_TRUE(engine.search(state, exactValue()).verdict.isDraw()) << size;
  }
  const Verdict lost = engine.search(GameState(Game::parse("connect4:6x4")), exactValue()).verdict;
  EXPECT_TRUE(lost.isLoss());
  EXPECT_EQ(lost.exactPlies(), 24);
}

TEST(Solver, NothingCachedCrossesGames) {
  Engine engine(smallOptions());
  std::string verdicts;
  for (const char* const spec : {"mnk:3x3:3", "mnk:4x3:3", "mnk:3x3:3"}) {
    verdicts += engine.search(GameState(Game::parse(spec)), exactValue()).verdict.name();
  }
  EXPECT_EQ(verdicts, "drawwindraw");
}

TEST(Solver, AStoppedSolveClaimsNoMoreThanIsTrue) {
  const GameState won = stateOf("connect4", "475772722323");
  for (uint64_t nodes = 1; nodes < 100'000; nodes *= 3) {
    Limits limits = nodeLimit(nodes);
    limits.goal = Goal::kDistance;
    const Report report = Engine(smallOptions()).search(won, limits);
    EXPECT_EQ(report.verdict.atMost, Outcome::kWin);
    EXPECT_GE(report.verdict.withinPlies.value_or(23), 23);
    EXPECT_TRUE(won.position().isOpen(report.bestMove().value()));
  }
}

}  // namespace
}  // namespace kinrow::test
