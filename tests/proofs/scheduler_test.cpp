#include "engine/prove/scheduler.h"

#include <gtest/gtest.h>

#include "engine/prove/root_proof.h"
#include "engine/runtime/table_memory.h"
#include "tests/proofs/proof_support.h"

namespace kinrow::test {
namespace {

struct ProversInPlay {
  explicit ProversInPlay(const Game& game) {
    memory.allocate(32);
    control.start({}, {});
    provers.emplace(game, Resources{memory.bytes(), pool, control, nullptr, bestInstructionSet()},
                    HashUse::kPlay);
  }

  TableMemory memory;
  ThreadPool pool{1};
  StopControl control;
  std::optional<Scheduler> provers;
};

Report bestWithin(uint64_t nodes, const GameState& state, int lineCount = 1) {
  Options options = smallOptions(8);
  options.multiPv = lineCount;
  Limits limits;
  limits.nodes = nodes;
  return Engine(options).search(state, limits);
}

TEST(Scheduler, ProvesTrueClaimsOnly) {
  GameState state = stateOf("renju", kLongWin);
  ProversInPlay rig(state.game());
  RootProof proof(*rig.provers, state, {}, 1);
  proof.testClaim({0, 0}, {kX, 17}, 5000);
  proof.testClaim({kO, 16}, 5000);
  EXPECT_FALSE(proof.verdictOf({0, 0}).isKnown());
  EXPECT_FALSE(proof.verdict().isKnown());
  proof.testClaim({5, 8}, {kX, 17}, 500'000);
  EXPECT_TRUE(proof.verdictOf({5, 8}).isWin());
  EXPECT_TRUE(proof.verdict().isWin());

  state.play({5, 8});
  RootProof reply(*rig.provers, state, {}, 1);
  reply.testClaim({kX, 16}, 500'000);
  EXPECT_TRUE(reply.verdict().isLoss());
}

TEST(Scheduler, PlayProvesWinsThatItsSearchMisses) {
  for (const GameState& state : {stateOf("mnk:12x12:4", "b2 f6 j11 k10 f9 k1"),
                                 stateOf("mnk:12x12:4", "h3 k3 e6 j11 b10 c12 e11 l7 l5"),
                                 stateOf("standard:6x6:3"), stateOf("mnk:6x5:4")}) {
    const Report report = bestWithin(150'000, state);
    ASSERT_TRUE(report.verdict.isWin()) << state.game().spec();
    EXPECT_TRUE(report.lines.front().verdict.isWin());
    expectWinningLine(state, report);
  }
}

TEST(Scheduler, PlayProvesDrawsByTheMakerBreakerSearch) {
  for (const char* game : {"mnk:5x5:4", "mnk:6x6:5"}) {
    const Report report = bestWithin(500'000, stateOf(game));
    EXPECT_TRUE(report.verdict.isDraw()) << game;
    EXPECT_TRUE(report.lines.front().verdict.isDraw()) << game;
  }
}

TEST(Scheduler, PlayKeepsAQuickWinThatTheProversFindSlowly) {
  const Report report = bestWithin(50'000, stateOf("mnk:7x7:4", "d4 a1 e4 a7"));
  EXPECT_TRUE(report.verdict.isWin());
  EXPECT_EQ(report.verdict.withinPlies, 3);
}

TEST(Scheduler, PlayAndSolveAgreeOnEveryMove) {
  const GameState state = stateOf("mnk:6x5:4", "c3 d3");
  const Report report = bestWithin(kSanitized ? 20'000 : 100'000, state, 28);
  Engine solver(smallOptions());
  int proved = 0;
  for (const Line& line : report.lines) {
    if (!line.verdict.isKnown()) continue;
    ++proved;
    Limits limits = weakSolve();
    limits.searchMoves = {line.move()};
    EXPECT_EQ(solver.search(state, limits).lines.at(0).verdict.name(), line.verdict.name());
  }
  EXPECT_GT(proved, 0);
}

TEST(Scheduler, LeavesMostOfAnOpenGomokuBoardToThePlaySearch) {
  for (const char* spec : {"freestyle", "freestyle:20x20", "standard", "renju", "caro"}) {
    const GameState state = stateOf(spec, "h8 i9");
    ProversInPlay rig(state.game());
    const Allowance allowance = rig.provers->allowanceInPlay(state.position(), false);
    EXPECT_EQ(allowance.firstTurn, 0) << spec;
    EXPECT_LT(allowance.perSearchNode, 0.1) << spec;
    EXPECT_EQ(divideHash(rig.memory.bytes(), state.game(), HashUse::kPlay).search.size(), 28 << 20);
  }
}

}  // namespace
}  // namespace kinrow::test
