#include "tests/match/match_fixture.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class GomocupEngines : public MatchFixture {
 protected:
  /// How many lines of the log end in this text.
  int64_t timesLogged(const std::string& ending) const {
    return std::ranges::count_if(linesOf(read("log")),
                                 [&](const std::string& line) { return line.ends_with(ending); });
  }
};

TEST_F(GomocupEngines, AreRestartedIfTheyKnowHowAndMayAnswerInOtherWays) {
  play(
      "--game freestyle --engine MOCK name=new --engine MOCK name=old arg=style=plain ping=on "
      "--each proto=gomocup --nodes 1 --games 4 --out ~out --log-file ~log");
  for (const records::MatchGame& game : gamesIn("out"))
    EXPECT_EQ(game.ending, records::Ending::kLine);
  EXPECT_EQ(timesLogged("new < START 15"), 1);
  EXPECT_GE(timesLogged("new < RESTART"), 3);
  EXPECT_GE(timesLogged("old < START 15"), 4);
  EXPECT_EQ(timesLogged("old < RESTART"), 1);
}

TEST_F(GomocupEngines, ThatKnowOnlySquareBoardsAreRefusedAtOnce) {
  expectRefusal(
      "--game freestyle:9x8 --engine MOCK --engine MOCK arg=style=plain --each proto=gomocup "
      "--nodes 1",
      "knows only square boards");
}

// The mock answers ABOUT as Kinrow 1.0.0 does, which knows no pass.
TEST_F(GomocupEngines, HearOfAPassOnlyIfTheyKnowIt) {
  folder.write("openings", "h8 pass i9\n");
  play(
      "--game renju --engine KINROW name=ours --engine MOCK name=other arg=about=Kinrow "
      "--each proto=gomocup --depth 2 --openings ~openings --out ~out --log-file ~log");
  EXPECT_EQ(gamesIn("out").at(0).record.moves.at(1), kPass);
  EXPECT_THAT(read("log"), HasSubstr("ours < -1,-1,"));
  EXPECT_THAT(read("log"), Not(HasSubstr("other < -1,-1")));
}

TEST_F(GomocupEngines, DrawRenjuAt200Stones) {
  std::string board;
  for (int row = 0; row < 13; ++row)
    board += std::string("xxooxxooxxooxxoox").substr(row % 2 * 2, 15) + "/";
  folder.write("openings", board + "15/15 o\n");
  play(
      "--game renju --engine KINROW proto=gomocup --engine KINROW --depth 2 --openings ~openings "
      "--out ~out");
  for (const records::MatchGame& game : gamesIn("out")) {
    EXPECT_EQ(game.record.result, Result::kDraw);
    EXPECT_EQ(game.record.start.stoneCount() + game.record.moves.size(), 200);
  }
}

}  // namespace
}  // namespace kinrow::test
