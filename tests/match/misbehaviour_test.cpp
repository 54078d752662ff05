#include <csignal>
#include <fstream>
#include <thread>

#include "tests/match/match_fixture.h"

namespace kinrow::test {
namespace {

using records::Ending;
using testing::HasSubstr;

/// A zombie counts as ended: some containers have no process that collects orphans.
bool isRunning(const std::string& process) {
  std::string status;
  std::getline(std::ifstream("/proc/" + process + "/stat"), status);
  return !status.empty() && status[status.rfind(')') + 2] != 'Z';
}

template <class Condition>
bool comesTrue(Condition condition) {
  for (int tries = 0; tries < 6000 && !condition(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return condition();
}

class Misbehaviour : public MatchFixture {
 protected:
  Misbehaviour() { folder.write("pids", ""); }

  std::vector<std::string> processes() const { return linesOf(read("pids")); }
  bool allProcessesEnd() const {
    return comesTrue([&] { return std::ranges::none_of(processes(), isRunning); });
  }

  /// The second engine misbehaves as o, which it is in the odd games.
  void expectForfeit(const std::string& settings, Ending ending, const std::string& cause) {
    SCOPED_TRACE(settings);
    folder.write("games", "");
    folder.write("openings", "h8");
    const std::string summary = play(
        "--game freestyle --nodes 1 --games 3 --openings ~openings --out ~games --format json "
        "--engine MOCK name=good --engine MOCK name=bad arg=note=~pids " +
        settings);
    const std::vector<records::MatchGame> games = gamesIn("games");
    ASSERT_EQ(games.size(), 3U);
    for (const records::MatchGame& game : {games[0], games[2]}) {
      EXPECT_EQ(game.ending, ending);
      EXPECT_EQ(game.record.result, Result::kXWins);
      EXPECT_EQ(toString(game.record.moves), "h8");
      EXPECT_THAT(game.record.comment, testing::StartsWith("bad "));
      EXPECT_THAT(game.record.comment, HasSubstr(cause));
    }
    // On a busy machine, an engine with little time may lose the second game that way too.
    if (ending != Ending::kTime && ending != Ending::kHang) {
      EXPECT_EQ(games[1].ending, Ending::kLine);
      EXPECT_THAT(summary, HasSubstr(R"("without_forfeits":{"games":1,)"));
      EXPECT_THAT(summary, HasSubstr(R"("forfeits":2,"engines")"));
    }
    EXPECT_GE(processes().size(), 2U);
    EXPECT_TRUE(allProcessesEnd());
  }
};

TEST_F(Misbehaviour, ACrashLoses) {
  expectForfeit("arg=fault=exit", Ending::kCrash,
                "exited with status 3 before its bestmove; its last error was 'out of luck'");
  expectForfeit("arg=fault=killed proto=gomocup", Ending::kCrash, "was ended by signal 9");
  expectForfeit("arg=fault=closed", Ending::kCrash, "closed its output");
}

TEST_F(Misbehaviour, ACrashIsSeenThoughAChildKeepsThePipesOpen) {
  expectForfeit("arg=fault=orphan", Ending::kCrash, "exited with status 4");
}

TEST_F(Misbehaviour, AHangLoses) {
  expectForfeit("arg=fault=family timeout=100", Ending::kHang, "sent no bestmove within 100 ms");
}

TEST_F(Misbehaviour, OversteppingTheTimeLoses) {
  expectForfeit("arg=fault=hang movetime=20 margin=10", Ending::kTime, "within 30 ms");
  expectForfeit("arg=fault=hang tc=0.02+5 margin=0 proto=gomocup", Ending::kTime, "within 20 ms");
}

TEST_F(Misbehaviour, TheClockRunsDownFromMoveToMove) {
  play(
      "--game mnk:12x12:12 --games 1 --out ~games --engine MOCK nodes=1 "
      "--engine MOCK arg=fault=slow tc=0.1 margin=0");
  const records::MatchGame game = gamesIn("games").at(0);
  EXPECT_EQ(game.ending, Ending::kTime);
  EXPECT_LE(game.record.moves.size(), 7U);
}

TEST_F(Misbehaviour, AFloodLoses) {
  expectForfeit("arg=fault=flood", Ending::kFlood, "more than 32 MB");
  expectForfeit("arg=fault=stderr", Ending::kFlood, "more than 32 MB");
  expectForfeit("arg=fault=endless", Ending::kFlood, "a line of more than 1 MB");
}

TEST_F(Misbehaviour, AnIllegalMoveLoses) {
  expectForfeit("arg=fault=h8", Ending::kIllegalMove, "h8");
  expectForfeit("arg=fault=z1 proto=uci", Ending::kIllegalMove, "z1");
  expectForfeit("arg=fault=z1 proto=gomocup", Ending::kIllegalMove, "'25,14' is off the board");
}

TEST_F(Misbehaviour, GarbageLosesAndLeavesTheRecordReadable) {
  expectForfeit("arg=fault=garbage", Ending::kIllegalMove, "played an illegal move");
  expectForfeit("arg=fault=garbage proto=gomocup", Ending::kProtocol, "answered 'ERROR");
}

TEST_F(Misbehaviour, AFloatingStoneLoses) {
  play("--game connect4 --nodes 1 --games 1 --out ~games --engine MOCK --engine MOCK arg=fault=a6");
  EXPECT_EQ(gamesIn("games").at(0).ending, Ending::kIllegalMove);
}

TEST_F(Misbehaviour, AForbiddenMoveLosesByTheRulesAndIsNoForfeit) {
  folder.write("openings", "g8 a1 f8 a3 h7 a5 h6 a7");
  const std::string summary = play(
      "--game renju --nodes 1 --games 1 --openings ~openings --out ~games --format json "
      "--engine MOCK arg=fault=h8 arg=stones=8 --engine MOCK");
  EXPECT_EQ(gamesIn("games").at(0).ending, Ending::kForbiddenMove);
  EXPECT_THAT(summary, HasSubstr(R"({"games":1,"wins":0,"losses":1,)"));
  EXPECT_THAT(summary, HasSubstr(R"("forfeits":0,"engines")"));
}

TEST_F(Misbehaviour, ChatterIsNoFault) {
  EXPECT_THAT(play("--game freestyle:7x7 --nodes 1 --format json --each arg=fault=noisy "
                   "--engine MOCK --engine MOCK proto=gomocup"),
              HasSubstr(R"("forfeits":0,"engines")"));
}

TEST_F(Misbehaviour, AnEngineThatDropsCommandsIsPinged) {
  const std::string match =
      "--game freestyle:7x7 --nodes 1 --games 4 --format json --engine MOCK "
      "--engine MOCK proto=gomocup arg=fault=deaf ";
  EXPECT_THAT(play(match + "arg=about=Rapfi"), HasSubstr(R"("forfeits":0,"engines")"));
  EXPECT_THAT(play(match + "ping=on"), HasSubstr(R"("forfeits":0,"engines")"));
  EXPECT_THAT(play(match + "timeout=50"), HasSubstr(R"("forfeit_causes":{"hang")"));
}

TEST_F(Misbehaviour, AnEngineThatCannotPlayIsReportedBeforeAnyGame) {
  const std::string match = "--nodes 1 --out ~games --engine MOCK --engine name=bad ";
  const std::string gomocup = match + "MOCK proto=gomocup --game ";
  expectRefusal(match + "cmd=~absent --game renju", "cannot be started: no such file");
  expectRefusal(match + "cmd=~pids --game renju", "cannot be started: permission denied");
  expectRefusal(match + "cmd=false --game renju", "exited with status 1 before its ugiok");
  expectRefusal(match + "MOCK arg=fault=mute startup=50 --game renju",
                "sent no ugiok within 50 ms; is its proto= right?");
  expectRefusal(match + "MOCK proto=uci --game renju", "does not list the variant renju");
  expectRefusal(gomocup + "renju --each arg=fault=size", "answered 'ERROR unsupported size'");
  expectRefusal(gomocup + "caro --each arg=fault=rule", "answered 'ERROR unknown rule'");
  expectRefusal(gomocup + "connect4", "knows only five in a row without gravity");
  EXPECT_EQ(read("games"), "");
}

TEST_F(Misbehaviour, NoChildOutlivesTheRunner) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    folder.write("pids", "");
    Program runner(
        commandOf("--game tictactoe --nodes 1 --out ~games --each arg=note=~pids "
                  "--engine MOCK --engine MOCK arg=fault=family"));
    ASSERT_TRUE(comesTrue([&] { return processes().size() == 3; }));
    kill(runner.pid(), signal);
    EXPECT_EQ(runner.finish().status, signal == SIGKILL ? 128 + SIGKILL : 130);
    EXPECT_TRUE(allProcessesEnd());
    EXPECT_EQ(read("games"), "") << "an interrupted game is nobody's loss";
  }
}

}  // namespace
}  // namespace kinrow::test
