#include <csignal>
#include <thread>

#include <gmock/gmock.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/prove/certificate/symmetries.h"
#include "engine/prove/deep/deep_solver.h"
#include "tests/proofs/proof_support.h"
#include "tests/support/minimax.h"
#include "tests/support/program.h"
#include "tools/verify/certificate.h"

namespace kinrow::test {
namespace {

/// It takes several quiet moves, against many replies each.
constexpr const char* kQuietWin = "h8 j10 g9 i7";

/// Knows nothing, so every move gets its turn.
class NaiveAdviser final : public Adviser {
 public:
  Advice advise(const Position& position, std::span<const Cell> excluded,
                NodeCounter& /*counter*/) override {
    for (const Cell move : referee::legalMoves(position)) {
      if (std::ranges::count(excluded, move) == 0) return {move, 2000};
    }
    return {std::nullopt, -Estimate::kWin};
  }
};

/// The deep solver alone, until it has a proof or nothing left to try.
Report solveNaively(const Position& position, int threads) {
  TableMemory memory;
  memory.allocate(4);
  ThreadPool pool(threads);
  StopControl control;
  control.start({}, {});
  const Resources resources{memory.bytes(), pool, control, nullptr, bestInstructionSet()};
  Scheduler provers(position.game(), resources, HashUse::kSolve);
  const AdviserMaker makeAdviser = [] { return std::make_unique<NaiveAdviser>(); };
  DeepSolver solver(provers, resources, makeAdviser, position, {});
  while (solver.advance(10'000)) {
  }
  Report report = solver.report();
  if (report.verdict.isKnown()) {
    verify::checkCertificate(verify::parseCertificate(solver.certificate(), "proof"));
  }
  return report;
}

GameState randomLateGame(const Game& game, int empties, Random& random) {
  while (true) {
    GameState state(game);
    while (!state.isOver() && !state.mustPass() && state.position().emptyCount() > empties) {
      state.play(random.pick(state.legalMoves()));
    }
    if (!state.isOver() && !state.mustPass()) return state;
  }
}

Limits withJournal(const std::string& path, std::optional<uint64_t> nodes = std::nullopt) {
  Limits limits = weakSolve(nodes);
  limits.journalFile = path;
  return limits;
}

/// By the small network, as each training of the large one changes which prover finishes first.
Report solveQuietWin(const Limits& limits, int threads = 1) {
  Options options = smallOptions(16, threads);
  options.weightsFile = sourcePath("engine/eval/weights/small.net");
  return Engine(options).search(stateOf("freestyle", kQuietWin), limits);
}

std::string refusalOf(const Limits& limits, const char* game = "freestyle") {
  try {
    Engine(smallOptions()).search(stateOf(game), limits);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST(DeepSolver, AgreesWithBruteForceUnderEveryRuleOnOneAndTwoThreads) {
  Random random(7);
  int wins = 0;
  for (const char* spec : {"tictactoe", "mnk:4x4:3", "freestyle:5x5:4", "standard:5x4:3",
                           "renju:6x6", "caro:7x5", "caro-overline:7x5"}) {
    for (int round = 0; round < (kSanitized ? 6 : 40); ++round) {
      const GameState state = randomLateGame(Game::parse(spec), 7, random);
      const Position& position = state.position();
      SCOPED_TRACE(std::string(spec) + " " + toFen(position));
      const int value = Minimax().valueOf(position);
      const Report report = solveNaively(position, 1 + round % 2);
      ASSERT_EQ(report.verdict.isWin(), value > 0);
      ASSERT_TRUE(!report.verdict.isLoss() || value < 0);
      if (!report.verdict.isKnown()) continue;
      EXPECT_GE(report.verdict.withinPlies, Minimax::kWinNow - std::abs(value));
      expectWinningLine(state, report);
      wins += report.verdict.isWin() ? 1 : 0;
    }
  }
  EXPECT_GT(wins, kSanitized ? 5 : 50);
}

TEST(DeepSolver, CertifiesAWinAndALossOfManyQuietMovesOnTwoThreads) {
  Engine engine(smallOptions(16, 2));
  const GameState win = stateOf("freestyle", kQuietWin);
  const Report report = engine.search(win, weakSolve());
  ASSERT_TRUE(report.verdict.isWin());
  expectWinningLine(win, report);

  GameState loss = win;
  loss.play(*report.bestMove());
  for (const GameState& state : {win, loss}) {
    engine.clear();
    const verify::Certificate proof = verify::parseCertificate(certify(engine, state), "proof");
    EXPECT_EQ(proof.claim, state.toMove() == kX ? Outcome::kWin : Outcome::kLoss);
    EXPECT_GT(verify::checkCertificate(proof), 1000U);
  }
}

TEST(Symmetries, ComposeAndInvert) {
  const Game game = Game::parse("freestyle");
  const Cell cell{1, 3};
  for (int first = 0; first < kMaxSymmetries; ++first) {
    EXPECT_EQ(composeSymmetries(first, inverseSymmetry(first)), 0);
    for (int second = 0; second < kMaxSymmetries; ++second) {
      EXPECT_EQ(transform(game, composeSymmetries(first, second), cell),
                transform(game, second, transform(game, first, cell)));
    }
  }
}

TEST(Journal, GoesOnAfterALimitAndAfterATornEntry) {
  const ScratchFolder folder;
  const Report whole = solveQuietWin(withJournal(folder.path("whole")));
  ASSERT_TRUE(whole.verdict.isWin());

  const std::string path = folder.path("journal");
  const Report part = solveQuietWin(withJournal(path, whole.nodes * 15 / 16));
  ASSERT_FALSE(part.verdict.isKnown());
  EXPECT_THAT(part.progress.value().openReplies, testing::Not(testing::IsEmpty()));
  // A further entry that is cut short: the start of the first, which follows 64 bytes of header.
  const std::string torn = folder.write("torn", readFile(path) + readFile(path).substr(64, 11));
  // With too few nodes to prove anything, all that it counts is from the journal.
  const Report kept = solveQuietWin(withJournal(torn, 1));
  EXPECT_GT(part.progress.value().provedPositions, 0U);
  EXPECT_EQ(kept.progress.value().provedPositions, part.progress.value().provedPositions);
  std::filesystem::resize_file(path, std::filesystem::file_size(path) - 3);
  EXPECT_TRUE(solveQuietWin(withJournal(path)).verdict.isWin());

  const Report again = solveQuietWin(withJournal(path, 10'000));
  EXPECT_TRUE(again.verdict.isWin());
}

TEST(Journal, OfShardsJoinIntoAProofInAnyReflection) {
  const ScratchFolder folder;
  Limits joined = withJournal(folder.path("joined"), 10'000);
  for (const uint64_t index : {0, 1}) {
    Limits limits = withJournal(folder.path("shard" + std::to_string(index)));
    limits.shard = {index, 2};
    const char* const position = index == 0 ? kQuietWin : "h8 f10 i9 g7";
    Engine(smallOptions(16)).search(stateOf("freestyle", position), limits);
    joined.joinedJournals.push_back(limits.journalFile);
  }
  joined.nodes.reset();
  joined.certificateFile = folder.path("proof");
  const Report report = solveQuietWin(joined);
  ASSERT_TRUE(report.verdict.isWin());
  EXPECT_LT(report.nodes, solveQuietWin(weakSolve()).nodes / 2);
  verify::checkCertificate(verify::parseCertificate(readFile(joined.certificateFile), "proof"));
}

TEST(Journal, ReadsVersion1AndRefusesWhatItCannotUse) {
  using testing::HasSubstr;
  const ScratchFolder folder;
  const std::string bytes = readFile(sourcePath("tests/fixtures/version1.journal"));
  const std::string path = folder.write("journal", bytes);
  const Report report =
      Engine(smallOptions()).search(stateOf("freestyle", "h8 a1 i9 g7"), withJournal(path, 6000));
  EXPECT_TRUE(report.verdict.isWin());

  EXPECT_THAT(refusalOf(withJournal(path), "renju"), HasSubstr("is for"));
  EXPECT_THAT(refusalOf(withJournal(path), "connect4"), HasSubstr("without gravity"));
  for (const size_t at : {size_t{66}, bytes.size() / 2}) {
    std::string damaged = bytes;
    damaged[at] ^= 1;
    EXPECT_THAT(refusalOf(withJournal(folder.write("damaged", damaged))), HasSubstr("at byte"));
    EXPECT_EQ(readFile(folder.path("damaged")), damaged);
  }
  EXPECT_THAT(refusalOf(withJournal(folder.write("notes", "my notes"))), HasSubstr("--force"));
}

TEST(Journal, SurvivesAKillAsPartOfACheckpoint) {
  const ScratchFolder folder;
  const std::string checkpoint = folder.path("checkpoint");
  const std::string journal = checkpoint + ".journal";
  const std::vector<std::string> solve{"solve",  "--game", "freestyle", "--weak",       "--no-book",
                                       "--hash", "16",     kQuietWin,   "--checkpoint", checkpoint};
  std::vector<std::string> command{builtProgram("kinrow")};
  command.insert(command.end(), solve.begin(), solve.end());
  Program program(command);
  std::error_code missing;
  for (int wait = 0;
       wait < 60'000 && (std::filesystem::file_size(journal, missing) < 1000 || missing); ++wait) {
    std::this_thread::sleep_for(Milliseconds(1));
  }
  kill(program.pid(), SIGKILL);
  ASSERT_EQ(program.finish().status, 128 + SIGKILL);

  EXPECT_THAT(runKinrow(solve).out, testing::StartsWith("win"));
  EXPECT_FALSE(std::filesystem::exists(journal));
}

}  // namespace
}  // namespace kinrow::test
