#include <future>
#include <set>

#include <gtest/gtest.h>

#include "engine/game/notation.h"
#include "engine/runtime/stop_control.h"
#include "engine/runtime/table_memory.h"
#include "engine/search/transposition_table.h"
#include "tests/engine/helpers.h"

namespace kinrow::test {
namespace {

using namespace std::chrono_literals;

void expectLegalLine(GameState state, const Line& line) {
  EXPECT_LE(std::abs(line.score.matePlies().value_or(0)), state.position().emptyCount());
  for (const Cell move : line.pv) {
    ASSERT_EQ(std::ranges::count(state.legalMoves(), move), 1) << toFen(state.position());
    state.play(move);
  }
}

TEST(Play, TicTacToeIsWonFastestAndLostSlowest) {
  Engine engine(smallOptions());
  const Line won = engine.search(stateOf("tictactoe", "a1 b1 a2 b2"), {}).lines.at(0);
  EXPECT_EQ(toString(won.pv), "a3");
  EXPECT_EQ(won.verdict.exactPlies(), 1);
  const Line lost = engine.search(stateOf("tictactoe", "a1 b1 b2"), {}).lines.at(0);
  EXPECT_EQ(toString(lost.move()), "c3");
  EXPECT_EQ(lost.score.matePlies(), -4);
}

TEST(Play, EveryMoveGetsItsOwnVerdict) {
  Options options = smallOptions();
  options.multiPv = 9;
  std::string verdicts;
  for (const Line& line : Engine(options).search(stateOf("tictactoe", "a1"), {}).lines) {
    verdicts += line.verdict.isDraw() ? toString(line.move()) : line.verdict.name().substr(0, 1);
  }
  EXPECT_EQ(verdicts, "b2lllllll");
}

std::vector<int> depthsReported(const Limits& limits) {
  std::vector<int> depths;
  Engine(smallOptions()).search(stateOf("freestyle", "c3 m13"), limits, [&](const Report& report) {
    depths.push_back(report.depth);
  });
  return depths;
}

TEST(Play, DeepensTwoPliesAtATimeUnlessItHasADepthToReach) {
  Limits limits;
  limits.nodes = 100'000;
  std::vector<int> depths = depthsReported(limits);
  depths.resize(6);
  EXPECT_EQ(depths, (std::vector{1, 2, 3, 4, 6, 8}));
  limits.depth = 7;
  EXPECT_EQ(depthsReported(limits), (std::vector{1, 2, 3, 4, 5, 6, 7}));
}

void expectToSeeTheListedWins(int threads) {
  for (const std::string rule : {"freestyle", "renju"}) {
    auto table = readTable(sourcePath("tests/data/wins-" + rule + "15.txt"));
    std::erase_if(table, [](const auto& row) { return std::stoi(row[2]) > (kSanitized ? 7 : 13); });
    ASSERT_FALSE(table.empty());
    Engine engine(smallOptions(threads));
    for (const auto& row : table) {
      const GameState state = stateOf(rule, row[0]);
      Limits limits = nodeLimit(1'000'000);
      limits.matePlies = kMaxCells;
      const Line best = engine.search(state, limits).lines.at(0);
      EXPECT_GT(best.score.matePlies().value_or(0), 0) << row[0];
      expectLegalLine(state, best);
    }
  }
}

TEST(Play, SeesTheListedWins) {
  expectToSeeTheListedWins(1);
}

TEST(Play, ThreadsSeeTheListedWins) {
  expectToSeeTheListedWins(3);
}

TEST(Play, ThreadsRankDifferentMovesWithLegalLines) {
  for (const char* const game : {"freestyle", "renju", "connect4:9x9"}) {
    Options options = smallOptions(3);
    options.multiPv = 3;
    Limits limits;
    limits.depth = 7;
    const GameState state = stateOf(game, "e1 e2 f1");
    const Report report = Engine(options).search(state, limits);
    std::set<Cell> moves;
    for (const Line& line : report.lines) {
      expectLegalLine(state, line);
      EXPECT_GT(line.pv.size(), 1);
      moves.insert(line.move());
    }
    EXPECT_EQ(moves.size(), 3);
  }
}

TEST(Play, AnEstimateIsNoVerdict) {
  const Report report =
      Engine(smallOptions()).search(stateOf("freestyle", "h8 a1"), nodeLimit(5000));
  EXPECT_GT(report.lines.at(0).score.points, 100);
  EXPECT_EQ(report.verdict, Verdict());
  EXPECT_EQ(report.lines.at(0).verdict, Verdict());
}

TEST(Play, OneThreadWithANodeLimitIsRepeatable) {
  for (const char* const game : {"freestyle", "renju", "connect4:9x9"}) {
    const GameState state = stateOf(game, "e1 e2 f1");
    Engine engine(smallOptions());
    const Report first = engine.search(state, nodeLimit(20'000));
    engine.clear();
    const Report second = engine.search(state, nodeLimit(20'000));
    EXPECT_EQ(first.nodes, second.nodes);
    EXPECT_EQ(first.lines.at(0).pv, second.lines.at(0).pv);
    EXPECT_EQ(first.lines.at(0).score.points, second.lines.at(0).score.points);
  }
}

TEST(Play, WholeGamesHaveOnlyLegalLines) {
  Random random(4);
  for (const char* const spec : {"renju:9x9", "caro:8x8", "caro-overline:9x9", "standard:8x8:4",
                                 "mnk:1x26:3", "mnk:9x9:8", "connect4:12x11", "connect4:5x5:3"}) {
    for (const int level : {0, 11, 20, 20}) {
      Options options = smallOptions(1 + random.below(2));
      options.skillLevel = level;
      options.multiPv = 1 + random.below(3);
      Engine engine(options);
      for (GameState state(Game::parse(spec)); !state.isOver();) {
        const Report report =
            engine.search(state, nodeLimit(random.below(kSanitized ? 400 : 3000)));
        for (const Line& line : report.lines) expectLegalLine(state, line);
        state.play(random.below(8) == 0 ? random.pick(state.legalMoves())
                                        : report.bestMove().value());
      }
    }
  }
}

TEST(Play, TwoEnginesSearchAtOnceAndStop) {
  Limits endless;
  endless.infinite = true;
  std::array<std::promise<Report>, 2> results;
  std::promise<void> deepEnough;
  Engine gomoku(smallOptions(2));
  Engine connectFour(smallOptions(2));
  connectFour.go(stateOf("connect4", "4"), endless, {},
                 [&](const Report& report) { results[0].set_value(report); });
  bool told = false;
  gomoku.go(
      stateOf("freestyle", "h8 i9"), endless,
      [&](const Report& report) {
        if (report.depth >= 8 && !std::exchange(told, true)) deepEnough.set_value();
      },
      [&](const Report& report) { results[1].set_value(report); });
  deepEnough.get_future().wait();
  gomoku.stop();
  connectFour.stop();
  EXPECT_LT(results[0].get_future().get().bestMove().value().row, 2);
  EXPECT_GE(results[1].get_future().get().depth, 8);
}

TEST(Play, BadOptionsAndSearchMovesChangeNothing) {
  Engine engine(smallOptions());
  Options options = engine.options();
  options.threads = 2;
  options.hashMegabytes = 0;
  EXPECT_NE(errorOf([&] { engine.setOptions(options); }).find("hash"), std::string::npos);
  EXPECT_EQ(engine.options().threads, 1);
  Limits limits;
  limits.searchMoves = {{0, 0}};
  EXPECT_EQ(errorOf([&] { engine.search(stateOf("tictactoe", "a1"), limits); }),
            "the search move a1 is not legal");
}

TEST(TranspositionTable, KeepsItsEntriesAsItGrows) {
  TableMemory memory;
  memory.allocate(7);
  TranspositionTable table(memory.bytes());
  for (int index = 1; index < 1000; ++index)
    table.store(mixBits(index), {5, index, 8, kExactBound});
  int steps = 0;
  for (; table.growFor(UINT64_MAX); ++steps) {
    for (int index = 1; index < 1000; ++index) ASSERT_EQ(table.probe(mixBits(index)).score, index);
  }
  EXPECT_EQ(steps, 3);
}

TEST(Time, ADrawnGameNeverRunsOutTheClock) {
  Position position(Game::parse("freestyle:20x20"));
  Limits limits;
  Microseconds left = 1s;
  for (const Cell cell : Position(position).openCells()) {
    if (position.toMove() == kX) {
      limits.timeLeft[kX] = duration_cast<Milliseconds>(left);
      const TimeBudget budget = budgetTime(limits, position, 10ms);
      EXPECT_LE(budget.soft.value(), budget.hard.value());
      left -= budget.hard.value() + 1ms;
      ASSERT_GT(left, 0ms) << position.stoneCount();
    }
    position.place(cell);
  }
}

TEST(Time, PonderingStartsTheClockAtTheHit) {
  Microseconds now = 0ms;
  StopControl control([&] { return now; });
  Limits limits;
  limits.ponder = true;
  control.start(limits, {20ms, 100ms});
  now = 500ms;
  EXPECT_FALSE(control.poll(0));
  EXPECT_FALSE(control.isPastSoftLimit(1));
  control.ponderHit();
  now = 599ms;
  EXPECT_FALSE(control.poll(0));
  EXPECT_TRUE(control.isPastSoftLimit(1));
  now = 600ms;
  EXPECT_TRUE(control.poll(0));
}

}  // namespace
}  // namespace kinrow::test
