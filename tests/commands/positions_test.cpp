#include <csignal>

#include <gmock/gmock.h>

#include "engine/base/text.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Status, AnswersTheKata) {
  EXPECT_EQ(runKinrow({"status", "--format", "kata", "[[0,0,1],[0,1,2],[2,1,0]]"}).out, "-1\n");
  const std::string boards = "[[1,1,2],[2,1,1],[2,2,1]]\n[[2,1,2],[2,1,1],[1,2,1]]\n222110100\n";
  EXPECT_EQ(runKinrow({"status", "--format", "kata"}, boards).out, "1\n0\n2\n");
}

TEST(Status, MarksTheWinningLine) {
  EXPECT_THAT(runKinrow({"status", "a1", "b1", "b2", "c1", "c3"}).out, HasSubstr(" 1 [X] o  o\n"));
  EXPECT_THAT(
      runKinrow({"status", "--format", "json", "a1b1b2c1c3"}).out,
      StartsWith(R"({"result":"x","to_move":"o","line":["a1","b2","c3"],"fen":"2x/1x1/xoo o")"));
}

TEST(Stream, ABadLineIsReportedAndTheRestAreAnswered) {
  const Finished text =
      runKinrow({"status", "--format", "kata"}, "a1\nz9\n" + std::string(2 << 20, 'a') + "\nb2");
  EXPECT_EQ(text.out, "-1\nerror\nerror\n-1\n");
  EXPECT_THAT(text.err, HasSubstr("line 2: "));
  EXPECT_THAT(text.err, HasSubstr("line 3: the line is longer than 1 MB"));
  EXPECT_EQ(text.status, 2);
  EXPECT_THAT(runKinrow({"best", "--format", "json"}, "\"\xff\n").out, StartsWith(R"({"error":")"));
}

TEST(Stream, AFileFromWindowsReadsLikeACleanOne) {
  EXPECT_EQ(runKinrow({"solve", "--format", "pons"},
                      "\xef\xbb\xbf"
                      "226744515337 99\r\n\r\n 475772722323\t\r\n")
                .out,
            "226744515337 7\n475772722323 4\n");
}

TEST(Stream, EachLineIsAnsweredAsItArrives) {
  Program program({builtProgram("kinrow"), "best", "--threads", "2"});
  program.write("a1 b1 a2 b2\n");
  EXPECT_THAT(program.readLine().value(), StartsWith("a3 "));
  program.write("a1 b1 a2 b2 a3\n");
  EXPECT_THAT(program.readLine().value(), StartsWith("(none) "));
  EXPECT_EQ(program.finish().status, 0);
}

TEST(Stream, ThreadsKeepTheOrder) {
  const std::string scores = readFile(sourcePath("tests/data/scores-6x5.txt"));
  EXPECT_EQ(runKinrow({"solve", "--game", "connect4:6x5", "--format", "pons", "--threads", "3"},
                      scores + scores)
                .out,
            scores + scores);
}

TEST(Stream, ABoardMayBeOnSeveralLines) {
  const std::string drawn = runKinrow({"status", "4453"}).out;
  const std::string input = drawn + "\nXO.\n.X.\n..O\na1\n[[1,1,1],\n [2,2,0],\n [0,0,0]]\n" +
                            "{\n  \"fen\": \"ooo/xx1/x2 x\"\n}\n  a b c\n3 o o o\n2 x x .\n1 . . x";
  const Finished finished = runKinrow({"status", "--format", "kata"}, input);
  EXPECT_EQ(finished.out, "-1\n-1\n-1\n1\n2\n2\n");
  EXPECT_EQ(finished.err, "");
}

TEST(Stream, ALineOfDigitsMayBeginABoard) {
  const std::string input = "111\n220\n000\n\n123\nooo\nxx.\n..x\n";
  EXPECT_EQ(runKinrow({"status", "--game", "tictactoe", "--format", "kata"}, input).out, "1\n2\n");
}

TEST(Stream, TakesWhatTheProtocolDraws) {
  const std::string drawn =
      runKinrow({"--game", "mnk:4x3:3"}, "position startpos moves a1\nd\n").out;
  EXPECT_THAT(runKinrow({"status", "--format", "json"}, drawn).out,
              testing::MatchesRegex(R"(.[^{]*"fen":"4/4/x3 o","game":"mnk:4x3:3"..)"));
}

TEST(Stream, EachLineOfARefusedBoardHasItsAnswerAndTheCauseIsGivenOnce) {
  const Finished finished = runKinrow({"status", "--format", "kata"}, "XXX\nOOO\n...\na1\n");
  EXPECT_EQ(finished.out, "error\nerror\nerror\n-1\n");
  EXPECT_EQ(finished.err, "kinrow: lines 1 to 3: both sides have a line\n");
  EXPECT_EQ(finished.status, 2);
}

TEST(Typed, AGuessedGameIsNamedInText) {
  EXPECT_THAT(runKinrow({"best", "4453"}).out, testing::EndsWith("  game: connect4 (guessed)\n"));
  EXPECT_THAT(runKinrow({"status", "h8", "i9"}).out, StartsWith("game: freestyle (guessed)\n"));
  EXPECT_EQ(runKinrow({"status"}, "4453\nconnect4 4453\na1\n").out,
            "x to move  game: connect4 (guessed)\nx to move\no to move\n");
}

TEST(Typed, ColumnsMayCountFromZero) {
  EXPECT_THAT(runKinrow({"analyse", "--zero-based", "--depth", "1", "0"}).out,
              testing::ContainsRegex(" 1 \\(x\\).* 0 +1 +2 +3 +4 +5 +6\n"));
  EXPECT_EQ(runKinrow({"solve", "--format", "pons", "--zero-based", "3"}).out, "3 -1\n");
  EXPECT_THAT(runKinrow({"play", "connect4", "--zero-based", "--side", "both"}, "0\n").out,
              testing::AllOf(HasSubstr("0 to 6"), HasSubstr(" 1 (x) .")));
}

TEST(Typed, AFileGivesItsLastPosition) {
  const ScratchFolder folder;
  const auto statusOf = [&](const std::string& content, std::vector<std::string> words = {}) {
    folder.write("game.txt", content);
    words.insert(words.begin(), {"status", "--format", "json", folder.path("game.txt")});
    const Finished finished = runKinrow(words);
    return finished.out + finished.err;
  };
  EXPECT_THAT(statusOf("(;GM[4]SZ[15]RU[Renju];B[hh])"), HasSubstr(R"("game":"renju")"));
  EXPECT_THAT(statusOf("X|O|_\r\n_|X|_\r\n_|_|O\r\n"), HasSubstr("xo1/1x1/2o x"));
  EXPECT_THAT(statusOf("a1 b1\nc3\n"), HasSubstr("2 games; add --number"));
  EXPECT_THAT(statusOf("a1 b1\nc3\n", {"--number", "2"}), HasSubstr("2x/3/3 o"));
  EXPECT_THAT(statusOf("a1 b1\nc3 c3\n"), HasSubstr("game.txt: line 2: move 2: c3 is occupied"));
  EXPECT_THAT(statusOf("XXX\nOOO\n...\n"), HasSubstr("both sides have a line"));
  EXPECT_THAT(statusOf(""), HasSubstr("no game in it"));
  EXPECT_THAT(runKinrow({"best", "missing.sgf"}).err, HasSubstr("'missing.sgf': No such file"));
  // Whoever can write a stream's lines must not get to read files.
  EXPECT_EQ(runKinrow({"status"}, folder.write("one.txt", "h8")).out, "error\n");
}

TEST(Best, TheLowestLevelOverlooksDiagonalsMostAndLevelTenHardlyAnything) {
  const auto missesIn200 = [](const std::string& level, const std::string& moves,
                              const std::string& block) {
    std::string positions;
    // Another stone in a corner makes each position a new draw of the dice.
    for (int index = 0; index < 200; ++index) {
      const auto stone = [](int number, int row) {
        return static_cast<char>('a' + number) + std::to_string(row) + " ";
      };
      positions += stone(index % 15, 1) + stone(index / 15, 15) + moves + "\n";
    }
    const std::string answers =
        runKinrow({"best", "--game", "freestyle", "--level", level, "--seed", "1"}, positions).out;
    return std::ranges::count_if(splitWords(answers, "\n"),
                                 [&](auto answer) { return !answer.starts_with(block + " "); });
  };
  const std::string row = "f8 e8 g8 a5 h8 o5 i8";
  const std::string diagonal = "i9 e5 h8 a5 g7 o5 f6";
  EXPECT_THAT(missesIn200("0", row, "j8"), testing::AllOf(testing::Gt(50), testing::Lt(100)));
  EXPECT_THAT(missesIn200("beginner", diagonal, "j10"),
              testing::AllOf(testing::Gt(130), testing::Lt(190)));
  EXPECT_LT(missesIn200("10", diagonal, "j10"), 6);
  EXPECT_EQ(missesIn200("11", diagonal, "j10"), 0);
}

TEST(Solve, GivesTheVerdictAndItsDistance) {
  EXPECT_THAT(runKinrow({"solve", "--format", "json", "a1 b1 b2"}).out,
              StartsWith(R"({"move":"c3","verdict":"loss","plies":4,)"));
  EXPECT_THAT(runKinrow({"solve", "--format", "json", "a1 b1 a2 b2 a3"}).out,
              StartsWith(R"({"move":null,"verdict":"loss","plies":0,)"));
  EXPECT_EQ(runKinrow({"solve", "--format", "pons", "--weak", "226744515337"}).out,
            "226744515337 1\n");
}

TEST(Solve, CtrlCReportsWhatIsKnown) {
  Program program({builtProgram("kinrow"), "solve", "--game", "connect4:9x7"});
  program.write("4 4 5 5\nstartpos\n");
  EXPECT_THAT(program.readLine().value(), StartsWith("win in 3 plies"));
  // A signal that comes between the two positions ends the stream with nothing more to report.
  kill(program.pid(), SIGINT);
  const Finished finished = program.finish();
  EXPECT_THAT(finished.out, testing::AnyOf("", StartsWith("unknown")));
  EXPECT_EQ(finished.status, 0);
}

TEST(Usage, AMistakeIsNamed) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{"bets"}, "'bets'"},
      {{"best", "--hash", "0", "a1"}, "--hash"},
      {{"best", "--movetime", "soon", "a1"}, "'soon'"},
      {{"best", "--game", "go", "a1"}, "'go'"},
      {{"solve", "--format", "kata", "a1"}, "'kata'"},
      {{"best", "--weights", "missing.net", "a1"}, "'missing.net'"},
      {{"status", "..../..../..../...."}, "--game"}};
  for (const auto& mistake : mistakes) {
    const Finished finished = runKinrow(mistake.first);
    EXPECT_EQ(finished.status, 2) << mistake.second;
    EXPECT_EQ(finished.out, "");
    EXPECT_THAT(finished.err, HasSubstr(mistake.second));
  }
}

TEST(Memory, StaysWithinTheHashAndThirtyMegabytes) {
  if (kSanitized) GTEST_SKIP() << "sanitizers add memory of their own";
  const auto peakMegabytes = [](const std::vector<std::string>& arguments) {
    return runKinrow(arguments).peakKilobytes / 1024;
  };
  EXPECT_LE(peakMegabytes({"best", "--hash", "8", "--threads", "2", "--nodes", "500000", "--game",
                           "renju", "h8"}),
            38);
  EXPECT_LE(
      peakMegabytes({"best", "--hash", "8", "--nodes", "500000", "--game", "connect4:8x8", "4"}),
      38);
  EXPECT_LE(peakMegabytes({"status", "--hash", "1024", "--game", "renju", "h8"}), 30);
}

TEST(Bench, HasTheRecordedSignatureWithEveryInstructionSet) {
  const std::string signature = readFile(sourcePath("tests/fixtures/bench-signature.txt"));
  ASSERT_THAT(signature, testing::StartsWith("signature "));
  EXPECT_THAT(runKinrow({"bench"}).out, testing::EndsWith(signature));
  if (kSanitized) return;
  EXPECT_THAT(runKinrow({"bench", "--instructions", "portable"}).out, testing::EndsWith(signature));
  const Finished avx2 = runKinrow({"bench", "--instructions", "avx2"});
  if (avx2.err.find("cannot run") != std::string::npos) return;
  EXPECT_THAT(avx2.out, testing::EndsWith(signature));
}

TEST(Pons, AnswersItsOwnAnswersTheSame) {
  const std::vector<std::string> solve{"solve", "--format", "pons", "--nodes", "100000"};
  const std::string answers = runKinrow(solve, "\n4\n4 4 5\nd1 d2\n44 7\n1726354711\n").out;
  EXPECT_THAT(answers, testing::StartsWith(" 1\n4 -1\n445 "));
  EXPECT_EQ(runKinrow(solve, answers).out, answers);
}

TEST(Pons, TakesOnlyTheEmptyBoardsScoreForItsAnswer) {
  EXPECT_EQ(runKinrow({"solve", "--format", "pons"}, " 4\n").out, "4 -1\n");
  EXPECT_EQ(runKinrow({"solve", "--format", "pons"}, " unknown\n").out, " 1\n");
  EXPECT_EQ(runKinrow({"solve", "--format", "pons"}, " 0\n").out, "error\n");
  const std::vector<std::string> small{"solve", "--format", "pons", "--game", "connect4:4x4"};
  EXPECT_EQ(runKinrow(small, " 0\n").out, " 0\n");
  EXPECT_EQ(runKinrow(small, " 2\n").out, "2 0\n");
}

}  // namespace
}  // namespace kinrow::test
