// The arithmetic of the dialects, which a client could see only by timing the engine.

#include <gtest/gtest.h>

#include "protocol/gomocup/match_info.h"
#include "protocol/uci/go_command.h"
#include "protocol/uci/report_format.h"

namespace kinrow::protocol {
namespace {

using namespace std::chrono_literals;

MatchInfo infoWith(std::initializer_list<std::pair<const char*, const char*>> settings) {
  MatchInfo info({}, Variant::kFreestyle);
  for (const auto& [key, value] : settings) info.set(key, value);
  return info;
}

TEST(MatchInfo, ZeroMeansAtOnceForAMoveAndUnlimitedForAGame) {
  const Limits limits =
      infoWith({{"timeout_turn", "0"}, {"timeout_match", "0"}, {"time_left", "5"}}).limits(kO);
  EXPECT_EQ(limits.moveTime, 0ms);
  EXPECT_FALSE(limits.timeLeft[kO]);
}

TEST(MatchInfo, TheDefaultTimeAppliesOnlyWithoutAnyLimit) {
  EXPECT_EQ(infoWith({{"time_left", "2147483647"}, {"max_node", "-1"}}).limits(kX).moveTime, 5s);
  EXPECT_FALSE(infoWith({{"max_depth", "9"}}).limits(kX).moveTime);
}

TEST(MatchInfo, KeepsTheClockForAManagerThatDoesNotReportIt) {
  MatchInfo info = infoWith({{"timeout_match", "1000"}});
  info.charge(300ms);
  EXPECT_EQ(info.limits(kX).timeLeft[kX], 700ms);
  info.startGame();
  EXPECT_EQ(info.limits(kX).timeLeft[kX], 1000ms);
}

TEST(MatchInfo, InfersAnIncrementButNotFromOneTakeBack) {
  MatchInfo info = infoWith({{"timeout_match", "1000"}, {"time_left", "1000"}});
  const auto incrementAfter = [&](Milliseconds spent, const char* reported) {
    info.charge(spent);
    info.set("time_left", reported);
    return info.limits(kX).increment[kX];
  };
  EXPECT_EQ(incrementAfter(100ms, "950"), 0ms);
  EXPECT_EQ(incrementAfter(100ms, "899"), 49ms);
  EXPECT_EQ(incrementAfter(100ms, "1000"), 49ms);
  EXPECT_EQ(incrementAfter(100ms, "899"), 0ms);
}

TEST(MatchInfo, TheTableSuitsTheTimeAndFitsMaxMemory) {
  const auto megabytes = [](const MatchInfo& info) { return info.options().hashMegabytes; };
  EXPECT_EQ(megabytes(infoWith({})), 64);
  EXPECT_EQ(megabytes(infoWith({{"timeout_match", "2000"}})), 8);
  EXPECT_EQ(megabytes(infoWith({{"timeout_match", "2000"}, {"hash_size", "65536"}})), 64);
  EXPECT_EQ(megabytes(infoWith({{"max_memory", "1"}})), 1);
  EXPECT_EQ(megabytes(infoWith({{"max_memory", "52428800"}})), 20);
  EXPECT_EQ(megabytes(infoWith({{"max_memory", "367001600"}})), 320);
  EXPECT_EQ(megabytes(infoWith({{"max_memory", "8589934592"}, {"timeout_turn", "1000"}})), 80);
}

TEST(Go, BothDialectsNameTheSameClocks) {
  for (const char* text : {"wtime 1 btime 2 winc 3 binc 4 movestogo 5",
                           "movestogo 5 p2inc 4 p1inc 3 p2time 2 p1time 1"}) {
    const Limits limits = parseGo(text, GameState()).limits;
    EXPECT_EQ(limits.timeLeft[kX], 1ms);
    EXPECT_EQ(limits.timeLeft[kO], 2ms);
    EXPECT_EQ(limits.increment[kX], 3ms);
    EXPECT_EQ(limits.increment[kO], 4ms);
    EXPECT_EQ(limits.movesToGo, 5);
  }
}

TEST(WinDrawLoss, KeepsTheExpectedScoreAndGivesNoShareToWhatIsDisproved) {
  Line line;
  line.score.points = static_cast<int>(std::lround(Estimate::kPointsPerLogit * std::log(3)));
  EXPECT_EQ(winDrawLoss(line), (std::array{750, 0, 250}));
  line.score.drawChance = 0.2;
  EXPECT_EQ(winDrawLoss(line), (std::array{600, 200, 200}));
  EXPECT_NEAR(line.score.expectedScore(), 0.7, 1e-3);
  line.score.drawChance = 0;
  line.verdict.atLeast = Outcome::kDraw;
  EXPECT_EQ(winDrawLoss(line), (std::array{500, 500, 0}));
}

}  // namespace
}  // namespace kinrow::protocol
