#include "tools/learning/parameter_trial.h"

#include <gmock/gmock.h>

#include "tests/engine/helpers.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;

struct TrialTest : testing::Test {
  ParameterTrial trialOf(const std::vector<std::string>& words) {
    return {words, {{"kUseful", &useful}, {"kIdle", &idle}}, 1};
  }

  int useful = 0;
  int idle = 0;
};

TEST_F(TrialTest, CreditsOnlyTheParameterThatDecidesTheGames) {
  ParameterTrial trial = trialOf({"kUseful=-1:2", "kIdle=3:4"});
  for (uint32_t number = 0; number < 4000; ++number) {
    trial.prepare(number, kO);
    const std::pair ofO{useful, idle};
    trial.prepare(number, kX);
    ASSERT_EQ(std::pair(useful + ofO.first, idle + ofO.second), std::pair(1, 7));
    SampleGame game;
    game.number = number;
    if (number % 2 == 0) game.result = winFor(useful == 2 ? kX : kO);
    trial.count(game);
  }
  EXPECT_THAT(
      trial.describe(),
      testing::ElementsAre(testing::StartsWith("kUseful=-1:2: +2000 -0 =2000, +191 +/- "),
                           testing::MatchesRegex("kIdle=3:4: .*, [-+]1?[0-9] \\+/- 8 Elo")));
}

TEST_F(TrialTest, KeepsEachTestsFirstDecision) {
  ParameterTrial trial = trialOf({"kIdle=3:4"});
  trial.addRival("new.net");
  EXPECT_EQ(trial.spec(), " kIdle=3:4");
  const auto play = [&](uint32_t from, uint32_t to, bool rivalLeads) {
    for (uint32_t number = from; number < to; ++number) {
      const Side rival = trial.sideOfRival(number).value();
      SampleGame game;
      game.number = number;
      game.result = winFor((number % 3 != 0) == rivalLeads ? rival : opponent(rival));
      trial.count(game, match::Sprt{0, 20});
    }
  };
  play(0, 30, true);
  EXPECT_THAT(trial.describe().back(), testing::EndsWith("; LLR 0.53"));
  play(30, 300, true);
  play(300, 6000, false);
  // Three games add 0.0526 to the ratio, and the bound is 2.94.
  EXPECT_THAT(trial.describe().back(),
              testing::MatchesRegex("new.net: .*, -108 .* Elo; H1 accepted after 168 games"));
}

TEST_F(TrialTest, NamesWhatIsWrongWithAWord) {
  const auto refusalOf = [&](const std::vector<std::string>& words) {
    return errorOf([&] { trialOf(words); });
  };
  EXPECT_THAT(refusalOf({"kIdle=3"}), HasSubstr("NAME=FIRST:SECOND"));
  EXPECT_THAT(refusalOf({"kIdle=3:many"}), HasSubstr("many"));
  EXPECT_THAT(refusalOf({"kOther=3:4"}), HasSubstr("kOther"));
  EXPECT_THAT(refusalOf({"kIdle=3:4", "kIdle=5:6"}), HasSubstr("twice"));
}

}  // namespace
}  // namespace kinrow::test
