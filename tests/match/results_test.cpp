#include <cmath>

#include <gmock/gmock.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "tests/support/files.h"
#include "tools/match/engine_spec.h"
#include "tools/match/opening_file.h"
#include "tools/match/summary.h"

namespace kinrow::match {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Counts each pair of one point as a win and a loss.
Score scoreOf(const Pentanomial& pairs) {
  return {pairs[2] + pairs[3] + 2 * pairs[4], 2 * pairs[0] + pairs[1] + pairs[2],
          pairs[1] + pairs[3]};
}

// The expected figures of the next three tests are those that fastchess publishes in its tests.
TEST(Statistics, RatesSingleGamesAsPublished) {
  const Rating rating = rate({136, 96, 111}, {});
  EXPECT_NEAR(rating.elo, 40.70, 0.01);
  EXPECT_NEAR(rating.error, 30.43, 0.01);
  EXPECT_NEAR(rating.superiority, 0.9960, 0.0001);
}

TEST(Statistics, RatesPairsAsPublished) {
  const Pentanomial pairs{332, 433, 498, 333, 334};
  const Rating rating = rate(scoreOf(pairs), pairs);
  EXPECT_NEAR(rating.elo, -8.64, 0.01);
  EXPECT_NEAR(rating.error, 10.33, 0.01);
  EXPECT_NEAR(rating.superiority, 0.0505, 0.0001);
}

TEST(Statistics, GivesThePublishedLikelihoodRatios) {
  EXPECT_NEAR((Sprt{0.5, 2.5}).logLikelihoodRatio({223, 9863, 21279, 10037, 246}), -3.07, 0.01);
  EXPECT_NEAR((Sprt{0, 2}).logLikelihoodRatio({871, 26175, 55983, 26678, 821}), -4.98, 0.01);
  EXPECT_NEAR(Sprt().upperBound(), 2.94, 0.01);
  EXPECT_NEAR(Sprt().lowerBound(), -2.94, 0.01);
}

/// The values come from maximising the likelihood directly, by Newton's method.
TEST(Statistics, GivesLikelihoodRatiosInNormalizedElo) {
  const auto test = [](double elo0, double elo1) {
    return Sprt{elo0, elo1, 0.05, 0.05, EloModel::kNormalized};
  };
  EXPECT_NEAR(test(0, 5).logLikelihoodRatio({20, 180, 500, 230, 30}), 1.5878, 0.001);
  EXPECT_NEAR(test(-2, 8).logLikelihoodRatio({100, 50, 600, 60, 140}), 2.9816, 0.001);
  for (const Pentanomial pairs : {Pentanomial{0, 0, 9, 0, 0}, {0, 0, 0, 0, 1}, {1, 0, 0, 0, 0}}) {
    EXPECT_TRUE(std::isfinite(test(-200, 200).logLikelihoodRatio(pairs)));
  }
}

TEST(Statistics, CountsADrawAsHalfAPoint) {
  EXPECT_DOUBLE_EQ((Score{2, 0, 8}).share(), 0.6);
  EXPECT_EQ(rate({0, 0, 10}, {0, 0, 5, 0, 0}).elo, 0);
  EXPECT_EQ(rate({10, 0, 0}, {0, 0, 0, 0, 5}).elo, INFINITY);
}

TEST(Statistics, AFewEqualPairsGiveNoCertainty) {
  EXPECT_GT(rate({2, 0, 2}, {0, 0, 0, 2, 0}).error, 100);
}

/// Each opening favours a side by up to 30% of the points, which ties a pair's games together.
void playSimulatedPair(double elo, Random& random, Pentanomial& pairs) {
  constexpr double kDraws = 0.2;
  const double share = 1 / (1 + std::pow(10, -elo / 400));
  const double bias = 0.3 * random.unit();
  int halfPoints = 0;
  for (const double expected : {share + bias, share - bias}) {
    const double luck = random.unit();
    halfPoints += (luck < expected - kDraws / 2 ? 1 : 0) + (luck < expected + kDraws / 2 ? 1 : 0);
  }
  ++pairs[halfPoints];
}

TEST(Statistics, TheIntervalHoldsAKnownGap95TimesIn100) {
  Random random(1);
  int held = 0;
  for (int match = 0; match < 2000; ++match) {
    Pentanomial pairs{};
    for (int pair = 0; pair < 200; ++pair) playSimulatedPair(50, random, pairs);
    const Rating rating = rate(scoreOf(pairs), pairs);
    held += std::abs(rating.elo - 50) <= rating.error ? 1 : 0;
  }
  RecordProperty("held_of_2000", held);
  EXPECT_NEAR(held, 1900, 30);
}

TEST(Statistics, TheSequentialTestErrs5TimesIn100) {
  const Sprt sprt{0, 60};
  Random random(2);
  for (const double elo : {sprt.elo0, sprt.elo1}) {
    const std::string truth = elo == sprt.elo0 ? "H0" : "H1";
    int errors = 0;
    for (int match = 0; match < 500; ++match) {
      Pentanomial pairs{};
      while (!sprt.decision(pairs)) playSimulatedPair(elo, random, pairs);
      errors += sprt.decision(pairs) == truth ? 0 : 1;
    }
    RecordProperty(truth + "_errors_of_500", errors);
    EXPECT_NEAR(errors, 25, 15);
  }
}

std::string fixturePath() {
  return test::sourcePath("tests/fixtures/version1.jsonl");
}

TEST(MatchFile, ReadsAndWritesVersion1) {
  std::string rewritten;
  EXPECT_TRUE(records::readMatchFile(
      fixturePath(), [&](const auto& game) { rewritten += records::toMatchLine(game); }));
  EXPECT_EQ(rewritten, test::readFile(fixturePath()));
}

TEST(MatchFile, NamesTheDamage) {
  const auto expectDamage = [](const std::string& from, const std::string& to, const char* cause) {
    std::string line = test::linesOf(test::readFile(fixturePath())).front();
    line.replace(line.find(from), from.size(), to);
    EXPECT_THAT([&] { records::parseMatchLine(line); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  expectDamage(R"("version":1)", R"("version":3)", "has version 3");
  expectDamage(R"("result":"x")", R"("result":"o")", "do not lead to the recorded result");
  expectDamage(R"("number":1)", R"("number":1e300)", "the number must be");
  expectDamage(R"("x":"new")", R"("x":"other")", "is not one of the engines");
  expectDamage(R"("b2")", R"("a1")", "a1");
  expectDamage(R"("ending")", R"("end")", "'ending' not found");
  expectDamage("4000", "-1", "a time must be");
  expectDamage(R"("00000000000000a1")", std::string(200'000, '[') + std::string(200'000, ']'),
               "must be string");
}

TEST(MatchFile, ForgivesOnlyALastLineForBeingCutShort) {
  const test::ScratchFolder folder;
  const std::string games = test::readFile(fixturePath());
  const std::string half = games.substr(0, 50);
  const auto read = [&](const std::string& text) {
    return records::readMatchFile(folder.write("games", text), [](const auto&) {});
  };
  for (size_t size = 1; size < games.find('\n'); ++size) {
    EXPECT_FALSE(read(games.substr(0, size))) << size;
  }
  EXPECT_FALSE(read(games + half + std::string(9, '\0')));
  EXPECT_THAT([&] { read(games + games.substr(0, games.find('\n')) + ","); },
              ThrowsMessage<Error>(HasSubstr("bad JSON")));
  EXPECT_THAT([&] { read(half + "\n" + games); }, ThrowsMessage<Error>(HasSubstr("cut short")));
}

TEST(Summary, GivesTimesAndTheScoreWithoutForfeits) {
  Standings standings;
  records::readMatchFile(fixturePath(), [&](const auto& game) { standings.add(game); });
  EXPECT_EQ(summaryText(standings, std::nullopt),
            "Engine     Games  Score               Elo  Forfeits  Played out  ms/move  max ms\n"
            "new     +2 -0 =1  83.3%  +279.6 +/- 333.6         0    +1 -0 =1      2.0     3.0\n"
            "old     +0 -2 =1  16.7%  -279.6 +/- 333.6         1    +0 -1 =1      5.0     6.0\n"
            "\n"
            "Forfeits by old: crash 1\n"
            "new against old: +2 -0 =1 in 3 games, Elo +279.6 +/- 333.6, LOS 99.3%\n"
            "Pairs with 0, 0.5, 1, 1.5 and 2 points: 0, 0, 0, 0, 1\n"
            "Without forfeited games: +1 -0 =1, Elo +190.8 +/- 321.0");
  EXPECT_THAT(summaryJson(standings, std::nullopt),
              HasSubstr(R"("forfeit_causes":{"crash":1},"moves":2,"mean_ms":5.0,"max_ms":6.0)"));
}

TEST(OpeningFile, ReadsMovesBoardsAndOffsets) {
  const Game game = Game::parse("freestyle:20x20");
  EXPECT_EQ(toString(parseOpening("0,0, 1,-2, -10,9", game).moves), "k10 l12 a1");
  EXPECT_EQ(toString(parseOpening("0;0;1\t-2", game).moves), "k10 l12");
  EXPECT_EQ(toString(parseOpening("k10l12", game).moves), "k10 l12");
  EXPECT_EQ(toString(parseOpening("4,4", Game::parse("connect4")).moves), "d1 d2");
  EXPECT_EQ(parseOpening("3/1P1/3[PPPPpppp] b - - 0 1", Game()).fen, "3/1x1/3 o");
  for (const char* bad : {"0,0, 1", "-11,0", "20,0", "0,0, 0,0", "k10;;z99"}) {
    EXPECT_THROW(parseOpening(bad, game), Error) << bad;
  }
}

TEST(EngineSpec, TakesNameAndProtocolFromTheFile) {
  const std::vector<EngineSpec> engines =
      parseEngines({{"cmd=a/pbrain-x"}, {"cmd=b/pbrain-x", "proto=uci"}, {"cmd=y"}}, {"nodes=5"});
  EXPECT_EQ(engines[1].name, "pbrain-x-2");
  EXPECT_EQ(engines[0].protocol, Protocol::kGomocup);
  EXPECT_EQ(engines[1].protocol, Protocol::kUci);
  EXPECT_EQ(engines[2].protocol, Protocol::kUgi);
}

TEST(EngineSpec, RefusesAnOptionThatWouldSmuggleACommand) {
  EXPECT_THAT(
      [] {
        parseEngines({{"cmd=x", "option.A=1\nquit"}}, {"nodes=5"});
      },
      ThrowsMessage<Error>(HasSubstr("line break")));
}

}  // namespace
}  // namespace kinrow::match
