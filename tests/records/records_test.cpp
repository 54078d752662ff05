#include <gmock/gmock.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/records/record_reader.h"
#include "engine/records/record_writer.h"
#include "engine/records/replay.h"
#include "tests/records/helpers.h"
#include "tests/support/files.h"

namespace kinrow::records {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string withCrLf(std::string_view text) {
  std::string changed;
  for (const char c : text) changed += c == '\n' ? " \r\n\r\n" : std::string(1, c);
  return changed;
}

std::string asUtf16(std::string_view ascii, bool little) {
  std::string wide;
  for (const char c : ascii) wide += little ? std::string{c, 0} : std::string{0, c};
  return wide;
}

const std::vector<std::pair<std::string, Lines>> kSamples{
    {"Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,15\nAnn\nBen\n-1\n1,Renju\n", {"renju h8 i9"}},
    {"Piskvorky 20x10, 0:0, 0\n1,1\n20,10\n", {"freestyle:20x10 a10 t1"}},
    {"Ann\nBen\n0,0,703\n19,19,31\n", {"freestyle:20x20 a20 t1"}},
    {"15\n15\n2\n7 7\n0 1\n", {"freestyle h8 b15"}},
    {"0,0, 1,-2\n-10,9\n", {"freestyle:20x20 k10 l12", "freestyle:20x20 a1"}},
    {"(;GM[5]FF[4]\n;B[hh];W[ig])\n(;GM[4]SZ[19]RU[1];B[aa])",
     {"freestyle h8 i9", "standard:19x19 a19"}},
    {"(;SZ[3]AB[aa:ba]AW[cc];W[ca](;B[bb])(;B[ab]))", {"tictactoe xx1/3/2o o moves c3 b2"}},
    {"[White \"A\"]\n[Variant \"cfour\"]\n\n1. P@d1 {book} P@d2 (1... P@a1 $2) 2.P@e1! *\n",
     {"connect4 d1 d2 e1"}},
    {"h8i9j10\nH8, G7\n", {"freestyle h8 i9 j10", "freestyle h8 g7"}},
    {"1. h8 i9\n2. j10 k11\n3.g7 1-0\n1) h8 2) h9\n",
     {"freestyle h8 i9 j10 k11 g7", "freestyle h8 h9"}},
    {"# one move a line\nh8\ni9\nj10\n", {"freestyle h8 i9 j10"}},
    {"1 b2 2 a1\n", {"tictactoe b2 a1"}},
    {"4453\n4 4 5\n1,2,3\n", {"connect4 d1 d2 e1 c1", "connect4 d1 d2 e1", "connect4 a1 b1 c1"}},
    {"4453 -2\n44 1\n", {"connect4 d1 d2 e1 c1", "connect4 d1 d2"}},
    {"x..\n.o.\n...\n", {"tictactoe x2/1o1/3 x"}},
};

TEST(Records, TellsEachFormatByItsContent) {
  for (const auto& [text, expected] : kSamples) EXPECT_EQ(outline(text), expected) << text;
}

TEST(Records, ReadsTheSameHoweverTheFileWasSaved) {
  for (const auto& [text, expected] : kSamples) {
    std::string upper = text;
    for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c;
    for (const std::string& saved :
         {"\xef\xbb\xbf" + text, "\n\n" + withCrLf(text) + "\x1a", toLower(text), upper,
          "\xff\xfe" + asUtf16(text, true), "\xfe\xff" + asUtf16(withCrLf(text), false),
          asUtf16(text, true)}) {
      EXPECT_EQ(outline(saved), expected) << saved;
    }
  }
}

TEST(Records, TakesSizeAndRuleFromTheFileFirst) {
  EXPECT_EQ(outline("Piskvorky 20x20, 0:0, 0\n1,1,0", given("renju")), Lines{"renju:20x20 a20"});
  EXPECT_EQ(outline("(;RU[Renju];B[hh])", given("caro")), Lines{"renju h8"});
  EXPECT_EQ(outline("(;RU[Japanese];B[aa])", given("caro:19x19")).back(), "caro:19x19 a19");
  EXPECT_EQ(outline("0,0, 1,1", given("standard")), Lines{"standard h8 i7"});
  EXPECT_EQ(outline("b1 b2", given("connect4:8x7")), Lines{"connect4:8x7 b1 b2"});
}

TEST(Records, NamesTheOptionForZeroBasedColumns) {
  EXPECT_EQ(outline("3306", {.game = {}, .zeroBased = true}), Lines{"connect4 d1 d2 a1 g1"});
  EXPECT_EQ(outline("3306"), Lines{"1: move 3: there is no column 0; if the file counts columns "
                                   "from 0, add --zero-based"});
}

TEST(Records, DecodesNamesInOtherEncodings) {
  const std::vector<std::pair<std::string, std::string>> names{
      {"PB[Jos\xe9]", "José"},
      {"CA[UTF-8]PB[\xce\xe5\xd7\xd3]", "五子"},
      {"PB[\xcf\xe5\xf2\xf0\xe0]", "Петра"},
      {"CA[Shift_JIS]PB[\x95\x5c]", "表"},      // its second byte is a backslash
      {"CA[GBK]PB[\x81\x5d\xd7\xd3]", "乚子"},  // and this one's is a bracket
      {"PB[花\\] \x1b[1m]", "花]  [1m"},
  };
  for (const auto& [property, name] : names) {
    const std::vector<GameRecord> games = gamesIn("(;GM[4]" + property + ";B[hh];W[ii])");
    ASSERT_EQ(games.size(), 1) << name;
    EXPECT_EQ(games[0].players[kX], name);
    EXPECT_EQ(games[0].moves.size(), 2) << name;
  }
}

TEST(Records, GivesVariationsOnRequest) {
  const std::string sgf = "(;GM[4];B[hh](;W[ih];(;B[aa])(;B[bb]))(;W[ig]))";
  EXPECT_EQ(outline(sgf), Lines{"freestyle h8 i8 a15"});
  EXPECT_EQ(outline(sgf, {.game = {}, .variations = true}),
            (Lines{"freestyle h8 i8 a15", "freestyle h8 i8 b14", "freestyle h8 i9"}));
}

TEST(Records, TurnsTheStonesBeforeAPassIntoASetUp) {
  EXPECT_EQ(outline("(;SZ[3];B[aa];W[];B[bb];W[cc];B[tt])").back(),
            "tictactoe x2/3/3 x moves b2 c1");
}

TEST(Records, ReportsABadGameAndReadsTheOthers) {
  EXPECT_EQ(outline("(;GM[4];B[hh]\n;W[hh])\n(;GM[4];B[aa]\n(;GM[4];B[bb];W[c])\n(;GM[4];B[zz])"
                    "(;GM[4];B[dd] ? (;W[aa]))\n(;GM[4];B[cc])(;GM[3])"),
            (Lines{"2: move 2: h8 is occupied", "4: the game is not closed with )",
                   "4: move 2: 'c' is not a point, which is two letters",
                   "5: move 1: 'zz' is off the 15x15 board", "5: unexpected '?' between properties",
                   "freestyle c13", "6: GM '3' is another game; five in a row is GM[4]"}));
  EXPECT_EQ(outline("a1 b1 a2 b2 a3 c1\n\nb2 b2\nb2 a1\n"),
            (Lines{"1: move 6: c1 comes after the end of the game by the rules of tictactoe",
                   "3: move 2: b2 is occupied", "tictactoe b2 a1"}));
  EXPECT_EQ(outline("[Variant \"cfour\"]\n1. P@d1\nP@d3 1-0\n[Variant \"cfour\"]\n1. P@a1 *"),
            (Lines{"3: move 2: d3 would be a floating stone", "connect4 a1"}));
  EXPECT_EQ(outline("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,x,0\n7,7,0\nPiskvorky 15x15, 0:0, 0\n8,8,0"),
            (Lines{"3: move 2: '9,x,0' is not a move, which is written x,y,time", "freestyle h8"}));
}

TEST(Records, RefusesWhatIsPastALimit) {
  EXPECT_THROW(outline(std::string("\x89PNG\0\0\1", 7)), Error);
  EXPECT_THROW(outline(std::string(2 << 20, '4')), Error);
  EXPECT_EQ(outline("(;SZ[27])"),
            Lines{"1: a side in SZ must be a whole number from 1 to 26, not '27'"});
  std::string deep;
  for (int depth = 0; depth < 100'000; ++depth) deep += "(;";
  EXPECT_EQ(outline(deep), Lines{"1: a variation has over 10000 nodes"});
  std::string bushy = "(" + std::string(5000, ';');
  for (int leaf = 0; leaf < 5000; ++leaf) bushy += "(;)";
  EXPECT_EQ(outline(bushy + ")", {.game = {}, .variations = true}),
            Lines{"1: written out, the variations have over 20000000 nodes and values"});
}

GameRecord randomGame(const Game& game, Random& random) {
  GameState state(game);
  for (int left = random.below(game.cellCount()); left >= 0 && !state.isOver(); --left) {
    state.play(random.pick(state.position().openCells()));
  }
  GameRecord record = recordOf(state);
  record.players = {"A \"b\" [c] \\ 五", "d"};
  return record;
}

TEST(Records, SurviveEachWrittenFormat) {
  Random random(1);
  for (const char* spec : {"tictactoe", "mnk:9x4:4", "connect4", "connect4:12x8:5",
                           "freestyle:26x26", "standard", "renju", "caro", "caro-overline:20x20"}) {
    const Game game = Game::parse(spec);
    const std::vector<GameRecord> games{randomGame(game, random), randomGame(game, random)};
    for (const std::string format : {"sgf", "psq", "pgn", "moves", "fen"}) {
      SCOPED_TRACE(format + " of " + spec);
      const bool isWhole = format != "moves" && format != "fen";
      const std::string text = writeRecord(games[0], format) + writeRecord(games[1], format);
      const std::vector<GameRecord> read = gamesIn(text, isWhole ? ReadSettings() : given(spec));
      ASSERT_EQ(read.size(), 2);
      for (const int at : {0, 1}) {
        EXPECT_TRUE(finalState(read[at]).position() == finalState(games[at]).position());
        if (format == "fen") continue;
        EXPECT_EQ(toString(read[at].moves), toString(games[at].moves));
        EXPECT_EQ(read[at].result, games[at].result);
        EXPECT_TRUE(!isWhole || read[at].players == games[at].players);
      }
    }
  }
}

TEST(Records, KeepSetUpStonesOrRefuseThem) {
  const GameRecord record = recordOf(GameState::parse("xx1/3/2o o moves c3 b2", {}));
  for (const char* format : {"sgf", "pgn", "moves"}) {
    EXPECT_EQ(outline(writeRecord(record, format)), Lines{"tictactoe xx1/3/2o o moves c3 b2"});
  }
  EXPECT_THROW(writeRecord(record, "psq"), Error);
}

TEST(Records, DrawsNumbersAndKeepsNamesAsText) {
  const std::string svg = writeRecord(gamesIn("(;PB[<script>&];B[hh];W[ii])").at(0), "svg");
  EXPECT_NE(svg.find("fill=\"#ffffff\">1</text>"), std::string::npos);
  EXPECT_NE(svg.find("&lt;script&gt;&amp;"), std::string::npos);
  EXPECT_EQ(svg.find("<script"), std::string::npos);
}

TEST(Records, ReadsMatchFiles) {
  const std::string text = test::readFile(test::sourcePath("tests/fixtures/version1.jsonl"));
  const std::vector<GameRecord> games = gamesIn(text);
  ASSERT_EQ(games.size(), test::linesOf(text).size());
  EXPECT_NE(games[0].result, Result::kOngoing);
}

TEST(Records, SurviveDamageAnywhere) {
  Random random(2);
  int games = 0;
  for (const auto& [text, expected] : kSamples) {
    for (int trial = 0; trial < 200; ++trial) {
      std::string damaged = text.substr(0, text.size() - random.below(4));
      damaged[random.below(static_cast<int>(damaged.size()))] =
          random.pick(std::string_view("()[];\\\"{}:,.-09az \n\xe9"));
      // Writing a game replays it, which throws if a reader let a bad move through.
      const auto check = [&](const GameRecord& record) {
        EXPECT_NO_THROW(writeRecord(record, "fen")) << damaged;
        ++games;
      };
      readRecords(damaged, {}, {check, [](const BadRecord& bad) { EXPECT_GE(bad.line, 1); }});
    }
  }
  EXPECT_GT(games, 0);
}

struct RealFile {
  std::string name;
  size_t games;

  /// The first game: its spec, its number of moves, its first move and its result.
  std::string facts;
};

TEST(Records, ReadsOtherProgramsFiles) {
  if (!exists(test::sharedDataPath("records"))) GTEST_SKIP() << "the public records are not here";
  for (const RealFile& file : std::vector<RealFile>{
           {"connect4-zero-based.txt", 20, "connect4 25 e1 ongoing"},
           {"generated-c-gomoku-cli-gm4.sgf", 2, "renju 132 i14 o"},
           {"generated-cutechess-cfour.pgn", 1, "connect4 10 e1 o"},
           {"gm5-no-size.sgf", 1, "freestyle 10 h8 ongoing"},
           {"gomocup2005.rec", 1, "freestyle:20x20 30 k10 o"},
           {"gomocup2023-caro.psq", 1, "caro 39 l13 x"},
           {"gowrite-gm1.sgf", 1, "freestyle 2 h8 ongoing"},
           {"offset_freestyle_20x20.txt", 4, "freestyle:20x20 6 s13 ongoing"},
           {"piskvork-20x20.psq", 1, "freestyle:20x20 16 j11 o"},
           {"piskvork-openings.txt", 41, "freestyle:20x20 3 k10 ongoing"},
           {"pos_freestyle_20x20.txt", 4, "freestyle:20x20 4 d3 ongoing"},
       }) {
    SCOPED_TRACE(file.name);
    const std::vector<GameRecord> games =
        gamesIn(test::readFile(test::sharedDataPath("records/" + file.name)),
                {.game = {}, .zeroBased = file.name.starts_with("connect4")});
    ASSERT_EQ(games.size(), file.games);
    EXPECT_EQ(games[0].game().spec() + " " + std::to_string(games[0].moves.size()) + " " +
                  toString(games[0].moves.at(0)) + " " + std::string(toString(games[0].result)),
              file.facts);
    for (const GameRecord& game : games) {
      for (const char* format : {"sgf", "psq", "pgn"}) {
        EXPECT_EQ(outline(writeRecord(game, format)),
                  outline(writeRecord(game, "moves"), {game.game()}));
      }
    }
  }
}

TEST(Records, TakeRenjusOpeningRulesAsRenjuAndDoubtOtherRules) {
  for (const std::string rule : {"RU[Yamaguchi]", "RU[Soosyrv-8]", "RU[Taraguchi-10]", "RU[Sakata]",
                                 "RU[Tarannikov]", "RU[Jonsson]", "GN[Round 2, RIF]"}) {
    EXPECT_EQ(outline("(;GM[4]" + rule + ";B[hh])"), Lines{"renju h8"}) << rule;
  }
  EXPECT_EQ(outline("(;GM[4]GN[Sheriff's cup];B[hh])"), Lines{"freestyle h8"});
  EXPECT_THAT(outline("(;GM[4]RU[Pente];B[hh])"),
              ElementsAre(StartsWith("1? the rule 'Pente' is not known"), "freestyle h8"));
}

TEST(Records, RefuseAPgnVariantOfAnotherGameByName) {
  const std::string pgn = "[Variant \"atomic\"]\n1. e4 e5 *\n";
  EXPECT_THAT(outline(pgn), ElementsAre(StartsWith("1: the variant 'atomic'")));
  EXPECT_THAT(outline(pgn, given("caro")), ElementsAre(StartsWith("1? "), "caro e4 e5"));
}

TEST(Records, FindPgnGamesAndCommentsWhereverTheLinesEnd) {
  const Lines both{"freestyle h8 i9", "freestyle g7"};
  for (const char* pgn :
       {"[White \"a\"] 1. h8 i9 1-0 [White \"b\"] 1. g7 *",
        "[White \"a\"] 1. h8 i9 1-0[White \"b\"] 1. g7",
        "[White \"a\"] 1. h8 i9 [White \"b\"] 1. g7",
        "[White \"a\"]\n1. h8 i9 0-1 1. g7 1-0 resigned",
        "[White \"a\"]\n1. h8 {see\n[Book \"B\"]\n% 7} i9 *\n[White \"b\"]\n1. g7"}) {
    EXPECT_EQ(outline(pgn), both) << pgn;
  }
  EXPECT_THAT(outline("[White \"a\"]\n1. h8 {open\n[White \"b\"]\n1. g7 {shut}"),
              ElementsAre(HasSubstr("not closed"), "freestyle g7"));
}

TEST(Records, NameBothReadingsOfPairs) {
  EXPECT_THAT(outline("7,7 6,6 5,7"),
              ElementsAre(testing::ContainsRegex("r3 q4 p3.*h8 g9 f8.*--pairs")));
  ReadSettings settings;
  settings.pairs = ReadSettings::kCells;
  EXPECT_EQ(outline("7,7 6,6 5,7", settings), Lines{"freestyle h8 g9 f8"});
  settings.pairs = ReadSettings::kOffsets;
  EXPECT_EQ(outline("7,7 6,6 5,7", settings), Lines{"freestyle:20x20 r3 q4 p3"});
  EXPECT_EQ(outline("7,7, 6,6"), Lines{"freestyle:20x20 r3 q4"});
  EXPECT_EQ(outline("7,7 12,6"), Lines{"freestyle h8 m9"});
}

TEST(Records, TakeAGomocupResultFromTheTailOrTheName) {
  const auto resultOf = [](const std::string& moves, int digit, const std::string& name = "") {
    ReadSettings settings;
    settings.fileName = name;
    return gamesIn("Piskvorky 15x15, 11:11, 0\n" + moves + "A.zip\nB.zip\n-1\n" +
                       std::to_string(digit) + ",Renju\n",
                   settings)
        .at(0)
        .result;
  };
  const std::string afterOneStone = "1,1,0\n2,1,50\n3,1,50\n4,1,50\n";
  EXPECT_EQ(resultOf(afterOneStone, 1), Result::kOWins);
  EXPECT_EQ(resultOf(afterOneStone, 2), Result::kXWins);
  EXPECT_EQ(resultOf(afterOneStone, 0), Result::kDraw);
  EXPECT_EQ(resultOf("1,1,0\n2,1,0\n3,1,50\n", 1), Result::kXWins);
  // White moves at once, so the second stone need not be the opening's.
  EXPECT_EQ(resultOf("1,1,0\n2,1,0\n3,1,50\n4,1,0\n", 1), Result::kOWins);
  EXPECT_EQ(resultOf("1,1,0\n2,1,0\n3,1,50\n", 1, "Renju/0_3_7_2.psq"), Result::kOWins);
  EXPECT_EQ(resultOf("1,1,0\n2,1,0\n", 0), Result::kOngoing);

  GameRecord resigned = gamesIn("h8 i9 j10 0-1").at(0);
  EXPECT_EQ(gamesIn(writeRecord(resigned, "psq")).at(0).result, Result::kOWins);
}

TEST(Records, ReadAPsqUpToAnIllegalLastMove) {
  const std::string psq = "Piskvorky 15x15, 11:11, 0\n8,8,9\n9,7,9\n8,8,9\n";
  EXPECT_THAT(outline(psq),
              ElementsAre(StartsWith("4? move 3: h8 is occupied"), "freestyle h8 i9"));
  EXPECT_EQ(outline(psq + "1,1,9\n"), Lines{"4: move 3: h8 is occupied"});
}

TEST(Records, ReadResignationsAndPassesInSgf) {
  EXPECT_EQ(gamesIn("(;GM[4];B[hh];W[ig];B[resign])").at(0).result, Result::kOWins);
  for (const std::string pass : {"", ";W[]", ";W[tt]"}) {
    EXPECT_EQ(outline("(;RU[Renju];B[hh]" + pass + ";B[ig])"), Lines{"renju h8 pass i9"});
    EXPECT_THAT(outline("(;SZ[4];B[aa]" + pass + ";B[bb])"),
                ElementsAre(HasSubstr("has no pass"), "freestyle:4x4 x3/4/4/4 x moves b3"));
  }
  EXPECT_THAT(outline("(;RU[Renju]SZ[5];B[aa];W[];B[];W[bb])"),
              ElementsAre(HasSubstr("two passes"), "renju:5x5 x4/5/5/5/5 o moves b4"));
}

TEST(Records, KeepPassesOrSayThatTheyCannot) {
  const GameRecord record =
      recordOf(GameState::parse("h8 pass i9 a1 pass pass", Game::parse("renju")));
  for (const char* format : {"moves", "sgf", "pgn"}) {
    const GameRecord read = gamesIn(writeRecord(record, format), given("renju")).at(0);
    EXPECT_EQ(read.moves, record.moves) << format;
    EXPECT_EQ(read.result, Result::kDraw) << format;
  }
  EXPECT_THAT(writeRecord(record, "svg"),
              testing::AllOf(HasSubstr(">4</text>"), HasSubstr("Draw")));
  EXPECT_THROW(writeRecord(record, "psq"), Error);
}

TEST(Quote, KeepsUtf8AndHidesWhatATerminalWouldObey) {
  EXPECT_EQ(quote("🔴🟡 é"), "'🔴🟡 é'");
  EXPECT_EQ(quote("\x1b[m \xc2\x9b \xe2\x80\xa8 \xff \xe4\xba"), "'?[m ? ? ? ?\?'");
  EXPECT_EQ(quote(std::string(59, 'a') + "五子"), "'" + std::string(59, 'a') + "五...'");
}

TEST(Records, ReadAPassAmongCells) {
  ReadSettings settings = given("renju");
  EXPECT_EQ(outline("0,0 -1,-1", settings), Lines{"renju h8 g9"});
  settings.pairs = ReadSettings::kCells;
  EXPECT_EQ(outline("7,7 -1,-1 6,6", settings), Lines{"renju h8 pass g9"});
  settings.game.reset();
  EXPECT_THAT(outline("7,7 -1,-1", settings), ElementsAre(HasSubstr("only Renju has passes")));
}

TEST(Records, FindNoPgnGameInACommentAndEachAfterOne) {
  for (const std::string between :
       {"1-0 ; [White \"c\"] 1. a1\n", "1-0 {[White \"c\"] 1. a1}\n", "1-0 {c} ", "1-0{c}{d}",
        "1-0 {c\n[White \"c\"]\n1. a1} ", "1-0 won {c} by 1. a1\n", "1-0 {open\n",
        "1-0 {a [b} ;c\n", "{[Event \"x\"] b { c} 1-0\n"}) {
    EXPECT_EQ(outline("[White \"a\"]\n1. h8 i9 " + between + "1. g7 *"),
              (Lines{"freestyle h8 i9", "freestyle g7"}))
        << between;
  }
}

TEST(Records, WarnIfTwoPassesOverruleAWinner) {
  EXPECT_THAT(outline("(;RU[Renju]RE[B+];B[hh];W[];B[])"),
              ElementsAre(StartsWith("1? the file names a winner"), "renju h8 pass pass"));
  EXPECT_EQ(outline("(;RU[Renju]RE[0];B[hh];W[];B[])"), Lines{"renju h8 pass pass"});
}

TEST(Records, KeepEveryResultInPsq) {
  for (const std::string result : {"1-0", "0-1", "1/2-1/2", "*"}) {
    const GameRecord record = gamesIn("h8 i9 j10 " + result).at(0);
    const std::string psq = writeRecord(record, "psq");
    EXPECT_EQ(gamesIn(psq + psq).at(1).result, record.result) << result;
  }
}

}  // namespace
}  // namespace kinrow::records
