#include <csignal>
#include <sstream>
#include <thread>

#include <gmock/gmock.h>

#include "engine/base/error.h"
#include "engine/prove/certificate/strategy_graph.h"
#include "tests/proofs/proof_support.h"
#include "tests/support/program.h"
#include "tools/verify/certificate.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;

TEST(Solve, GivesThePublishedValuesOfEmptyBoards) {
  for (const int threads : {1, 2}) {
    Engine engine(smallOptions(4, threads));
    for (const char* size : {"3x3:3", "4x4:4", "5x4:4", "6x4:4", "7x4:4", "5x5:4", "5x5:5", "6x6:5",
                             "7x7:5", "11x11:9"}) {
      EXPECT_TRUE(engine.search(stateOf(std::string("mnk:") + size), weakSolve()).verdict.isDraw())
          << size;
    }
    for (const char* size : {"4x3:3", "4x4:3", "6x5:4", "7x7:4", "15x15:4"}) {
      const GameState state = stateOf(std::string("mnk:") + size);
      const Report report = engine.search(state, weakSolve());
      ASSERT_TRUE(report.verdict.isWin()) << size;
      expectWinningLine(state, report);
    }
  }
}

TEST(Solve, ShortcutsSaveFiftyTimesTheNodes) {
  for (const char* game : {"mnk:5x5:5", "mnk:6x4:4"}) {
    const uint64_t nodes = Engine(smallOptions()).search(stateOf(game), weakSolve()).nodes;
    Limits limits = weakSolve(50 * nodes);
    limits.shortcuts = false;
    EXPECT_FALSE(Engine(smallOptions()).search(stateOf(game), limits).verdict.isKnown()) << game;
  }
}

TEST(Solve, GivesTheDistanceOfAShortWinAndABoundForALongOne) {
  Engine engine(smallOptions());
  Limits limits;
  limits.goal = Goal::kDistance;
  EXPECT_EQ(
      engine.search(stateOf("renju", "h8f7b7d9e3b1h6g8e5e8c10h5g6"), limits).verdict.exactPlies(),
      5);

  const GameState state = stateOf("renju", kLongWin);
  const Report report = engine.search(state, limits);
  ASSERT_TRUE(report.verdict.isWin());
  EXPECT_EQ(report.verdict.exactPlies(), std::nullopt);
  expectWinningLine(state, report);
}

TEST(Solve, ProvesALongWinForASearchMove) {
  Engine engine(smallOptions());
  Limits limits = weakSolve(1'000'000);
  limits.searchMoves = {{5, 8}};
  const GameState state = stateOf("renju", kLongWin);
  const Report report = engine.search(state, limits);
  ASSERT_TRUE(report.verdict.isWin());
  EXPECT_EQ(report.bestMove(), limits.searchMoves[0]);
  expectWinningLine(state, report);
}

TEST(Solve, FindingNoWinIsUnknown) {
  const Report report =
      Engine(smallOptions()).search(stateOf("freestyle", "h8 i9"), weakSolve(20'000));
  EXPECT_EQ(report.verdict, Verdict());
}

TEST(Solve, IsRepeatableAndUnharmedByStops) {
  for (const GameState& state : {stateOf("renju", kLongWin), stateOf("mnk:7x4:4")}) {
    const Report first = Engine(smallOptions(1)).search(state, weakSolve());
    const Report second = Engine(smallOptions(1)).search(state, weakSolve());
    EXPECT_EQ(first.nodes, second.nodes);
    EXPECT_EQ(first.lines.front().pv, second.lines.front().pv);

    Engine engine(smallOptions(1));
    for (uint64_t nodes = 0; nodes < 3000; nodes += 97) engine.search(state, weakSolve(nodes));
    const verify::Certificate proof = verify::parseCertificate(certify(engine, state), "proof");
    EXPECT_EQ(proof.claim, first.verdict.atLeast);
    EXPECT_NO_THROW(verify::checkCertificate(proof));
  }
}

TEST(Solve, ProvesTheWinsFromEngineGames) {
  const std::filesystem::path path = sourcePath("tests/data/wins-freestyle15.txt");
  Engine engine(smallOptions(16));
  std::istringstream lines(readFile(path));
  std::string moves;
  std::string move;
  for (int plies = 0; lines >> moves >> move >> plies && plies <= 13;) {
    const GameState state = stateOf("freestyle", moves);
    const Report report = engine.search(state, weakSolve(300'000));
    ASSERT_TRUE(report.verdict.isWin()) << moves;
    expectWinningLine(state, report);
  }
}

TEST(SolveCommand, WritesNoCertificateWithoutAProof) {
  const ScratchFolder folder;
  const std::string proof = folder.path("proof");
  const Finished unproved =
      runKinrow({"solve", "--game", "freestyle", "--nodes", "100", "--certificate", proof, "h8"});
  EXPECT_EQ(unproved.status, 1);
  EXPECT_THAT(unproved.err, HasSubstr("no certificate was written"));

  // The limit leaves enough for the verdict, but not for the far larger proof.
  const Finished stopped = runKinrow(
      {"solve", "--game", "connect4:5x5", "--nodes", "300000", "--certificate", proof, "startpos"});
  EXPECT_THAT(stopped.err, HasSubstr("is a draw, but no certificate was written"));

  EXPECT_THAT(runKinrow({"solve", "--certificate", proof}, "a1\n").err,
              HasSubstr("needs a POSITION"));
  EXPECT_THAT(runKinrow({"solve", "--certificate", proof, "a1 b1 a2 b2 a3"}).err,
              HasSubstr("is over"));
  EXPECT_THAT(runKinrow({"solve", "--certificate", proof + "/x", "a1"}).err,
              HasSubstr("cannot write"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path("")));
}

TEST(StrategyGraph, RefusesAProofPastItsLimit) {
  StrategyGraph graph(Game::parse("freestyle:26x26"), 2 << 20);
  const std::vector<ListedReply> replies(600, {{25, 25}, kEndNode});
  const auto fill = [&] {
    for (NodeId fallback = 0; fallback < 10'000; ++fallback) graph.addReplies(fallback, replies);
  };
  EXPECT_THAT(fill, testing::ThrowsMessage<Error>(HasSubstr("over the limit of 2 MB")));
}

TEST(Checkpoint, LetsASolveFinishInSlicesThatAreEachTooShort) {
  const ScratchFolder folder;
  for (const GameState& state :
       {stateOf("mnk:7x4:4"), stateOf("renju", kLongWin), stateOf("connect4:5x5")}) {
    const Report whole = Engine(smallOptions()).search(state, weakSolve());
    Limits limits = weakSolve(whole.nodes / 2);
    limits.checkpointFile = folder.path("work");
    Report report;
    int slices = 0;
    for (; !report.verdict.isKnown() && slices < 10; ++slices)
      report = Engine(smallOptions()).search(state, limits);
    EXPECT_GT(slices, 1);
    EXPECT_EQ(report.verdict.name(), whole.verdict.name());
    std::filesystem::remove(limits.checkpointFile);
  }
}

TEST(Checkpoint, SurvivesAKillAndIsRefusedIfDamaged) {
  const ScratchFolder folder;
  const std::string work = folder.path("work");
  std::vector<std::string> command{
      builtProgram("kinrow"), "solve", "--game",  "mnk:9x9:5", "--hash", "2",
      "--checkpoint",         work,    "startpos"};
  Program solver(command);
  while (!std::filesystem::exists(work)) std::this_thread::sleep_for(Milliseconds(20));
  kill(solver.pid(), SIGKILL);
  solver.finish();

  command.insert(command.end(), {"--nodes", "1000"});
  EXPECT_EQ(Program(command).finish().status, 0);

  std::string bytes = readFile(work);
  bytes[bytes.size() / 2] ^= 1;
  folder.write("work", bytes);
  EXPECT_THAT(Program(command).finish().err, HasSubstr("is damaged"));
  EXPECT_TRUE(readFile(work) == bytes);
}

TEST(Checkpoint, OfTheFirstFormatStillResumes) {
  const ScratchFolder folder;
  for (const auto& [file, state] : {std::pair("version1-connect4", stateOf("connect4:5x5")),
                                    std::pair("version1-mnk", stateOf("mnk:6x5:4")),
                                    std::pair("version1-renju", stateOf("renju", kLongWin))}) {
    const Report afresh = Engine(smallOptions(1)).search(state, weakSolve());
    Limits limits = weakSolve();
    limits.checkpointFile = folder.write(
        "work", readFile(sourcePath("tests/fixtures/" + std::string(file) + ".checkpoint")));
    const Report resumed = Engine(smallOptions(1)).search(state, limits);
    EXPECT_EQ(resumed.verdict.name(), afresh.verdict.name()) << file;
    EXPECT_LT(resumed.nodes, afresh.nodes) << file;
  }
}

TEST(Checkpoint, OfAnotherSolveIsRefusedAndKept) {
  const ScratchFolder folder;
  const std::string saved = readFile(sourcePath("tests/fixtures/version1.checkpoint"));
  const std::string work = folder.write("work", saved);
  const Finished refused = runKinrow({"solve", "--checkpoint", work, "startpos"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("another solve: connect4:4x4 at 4/4/4/4 x with --hash 1"));
  EXPECT_EQ(readFile(work), saved);
}

TEST(Checkpoint, OfAnotherSolveIsReplacedByForce) {
  const ScratchFolder folder;
  const std::string work =
      folder.write("work", readFile(sourcePath("tests/fixtures/version1.checkpoint")));
  std::vector<std::string> solve{"solve",   "--checkpoint", work,     "--game", "mnk:7x7:5",
                                 "--nodes", "1000",         "--hash", "1",      "startpos"};
  std::vector<std::string> forced = solve;
  forced.emplace_back("--force");
  const Finished replaced = runKinrow(forced);
  EXPECT_EQ(replaced.status, 0);
  EXPECT_THAT(replaced.err, testing::HasSubstr("it is replaced"));
  EXPECT_THAT(readFile(work), testing::HasSubstr("mnk:7x7:5"));
  EXPECT_EQ(runKinrow(solve).status, 0);
}

}  // namespace
}  // namespace kinrow::test
