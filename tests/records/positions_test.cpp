#include <gmock/gmock.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/game/notation.h"
#include "engine/records/position_reader.h"
#include "protocol/board_picture.h"

namespace kinrow::records {
namespace {

/// The game and the FEN, or the cause of the refusal.
std::string readingOf(std::string_view text, std::string_view game = "", bool zeroBased = false) {
  try {
    const auto given = game.empty() ? std::nullopt : std::optional(Game::parse(game));
    const GameState state = readPosition(text, {given, zeroBased}).state;
    return state.game().spec() + " " + toFen(state.position());
  } catch (const Error& error) {
    return error.what();
  }
}

void expectEachReadsAs(const std::vector<std::string_view>& texts, std::string_view game,
                       std::string_view plain) {
  const GameState state = GameState::parse(plain, Game::parse(game));
  for (const std::string_view text : texts)
    EXPECT_EQ(readingOf(text), state.game().spec() + " " + toFen(state.position())) << text;
}

TEST(TypedPosition, TakesEveryWayToWriteATicTacToeBoard) {
  expectEachReadsAs(
      {"XO..X...O",
       "xo_ _x_ __o",
       "XO--X---O x",
       "X|O|_/_|X|_/_|_|O",
       "X|O|_\r\n_|X|_\r\n_|_|O\r\n",
       " X | O |\n---+---+---\n   | X |\n---+---+---\n   |   | O",
       " X | O |   \n-----------\n   | X |   \n-----------\n   |   | O ",
       " X | O |   \n---|---|---\n   | X |   \n---|---|---\n   |   | O ",
       "_X_|_O_|___\n___|_X_|___\n   |   | O",
       "┌───┬───┬───┐\n│ X │ O │   │\n├───┼───┼───┤\n│   │ X │   │\n│   │   │ O │\n└───┴───┴───┘",
       "  1 2 3\nA X O .\nB . X .\nC . . O",
       "[X][O][ ]\n[ ][X][ ]\n[ ][ ][O]",
       "```\nXO.\n.X.\n..O\n```",
       "❌⭕⬜\n⬜❌⬜\n⬜⬜⭕",
       "[1,2,0,0,1,0,0,0,2]",
       "1,2,0,0,1,0,0,0,2",
       "[[1,-1,0],[0,1,0],[0,0,-1]]",
       "array([[ 1., -1.,  0.],\n  [ 0.,  1.,  0.],\n  [ 0.,  0., -1.]], dtype=float32)",
       "[[1 2 0]\n [0 1 0]\n [0 0 2]]",
       "1 2 0\n0 1 0\n0 0 2",
       "1;2;0\n0;1;0\n0;0;2",
       "[1 2 0; 0 1 0; 0 0 2]",
       "［１，２，０，０，１，０，０，０，２］",
       R"([["X","O",""],[" ","X",null],["","","O"]])",
       "['X', 'O', ' ', ' ', 'X', ' ', ' ', ' ', 'O']",
       "Tic-Tac-Toe a3 b3 b2 c1",
       "1. a3 b3 2. b2 c1",
       "XO..X.... o moves c1",
       R"({"result":"ongoing","fen":"xo1/1x1/2o x"})"},
      "tictactoe", "xo./.x./..o x");
}

TEST(TypedPosition, TakesEveryWayToWriteAConnectFourPosition) {
  const std::string zeros = "0,0,0,0,0,0,0, 0,0,0,0,0,0,0, 0,0,0,0,0,0,0, 0,0,0,0,0,0,0, ";
  const std::string flat = "[" + zeros + "0,0,0,2,0,0,0, 0,0,2,1,1,0,0]";
  std::string emoji = "1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣\n";
  for (int row = 0; row < 4; ++row) emoji += "⚪⚪⚪⚪⚪⚪⚪\n";
  emoji += "⚪⚪⚪🟡⚪⚪⚪\n";
  emoji += "⚪⚪🟡🔴🔴⚪⚪";
  const std::string barred =
      "| | | | | | | |\n| | | | | | | |\n| | | | | | | |\n| | | | | | | |\n| | | |O| | | |\n"
      "| | |O|X|X| | |\n---------------\n 0 1 2 3 4 5 6";
  const std::string observation = "{'step': 4, 'mark': 1, 'board': " + flat + "}";
  expectEachReadsAs(
      {"4453", "4 4 5 3", "4,4,5,3", "4-4-5-3", "[4, 4, 5, 3]", "４４５３", "1. 4 4 2. 5 3",
       "d1 d2 e1 c1", "connect4 4453", "Connect 4 4453", "connect-four: 4453", flat, observation,
       "......./......./......./......./...Y.../..YRR..",
       "https://connect4.gamesolver.org/en/?pos=4453", "connect4.gamesolver.org/?pos=4453",
       "http://127.0.0.1:8000/#game=connect4&mode=play&position=d1+d2+e1+c1", emoji, barred},
      "connect4", "4453");
  EXPECT_EQ(readingOf("3342", "", true), readingOf("4453"));
  EXPECT_EQ(readingOf("4453 moves 0", "connect4", true), readingOf("55641"));
  EXPECT_EQ(readingOf("connect4.gamesolver.org/?pos=4453", "", true), readingOf("4453"));
  EXPECT_EQ(readingOf(R"({"observation":{"board":[0,0,0,0,0,0,0,1,0,0],"mark":2},
                          "configuration":{"columns":5,"rows":2,"inarow":3}})"),
            "connect4:5x2:3 5/2x2 o");
}

TEST(TypedPosition, TakesEveryWayToWriteGomokuMoves) {
  expectEachReadsAs({"h8 i9 j10", "1. h8 i9 2. j10", "1.H8 2.I9 3.J10", "1 h8 2 i9 3 j10",
                     "h8_i9_j10", "h8，i9、j10", "h8-i9-j10", R"(["h8","i9","j10"])",
                     "\"h8 i9 j10\"", "startpos moves h8 i9 j10",
                     "https://www.gomocalc.com/#/h8i9j10", "(;FF[4]GM[4]SZ[15];B[hh];W[ig];B[jf])"},
                    "freestyle", "h8 i9 j10");
  expectEachReadsAs({"Renju h8 i9", "renjuportal.com/board?mvs=7786",
                     "https://v1.renjuportal.com/board/?mv=7786"},
                    "renju", "h8 i9");
  expectEachReadsAs({"https://www.playok.com/p/?g=gm+h8i9j10#2", "gomoku h8 i9 j10",
                     "playok.com/p/?g=gm.W1NpdGUgIlBsYXlPSyJdCgoxLiBoOCBpOSAyLiBqMTAgKgo="},
                    "standard", "h8 i9 j10");
  expectEachReadsAs({"caro overline h8", "CARO-OVERLINE h8"}, "caro-overline", "h8");
  expectEachReadsAs({"k10 t20"}, "freestyle:20x20", "k10 t20");
}

TEST(TypedPosition, KeepsThePlainReadings) {
  EXPECT_EQ(readingOf("112211221"), "tictactoe xxo/oxx/oox o");
  EXPECT_EQ(readingOf("a1 a2"), "tictactoe 3/o2/x2 x");
  EXPECT_EQ(readingOf("c4", "freestyle:4x4"), "freestyle:4x4 2x1/4/4/4 o");
  EXPECT_EQ(readingOf("1,1,2", "connect4:2x2"), "connect4:2x2 o1/xx o");
}

TEST(TypedPosition, ReadsTheBoardsThatKinrowDraws) {
  Random random(7);
  for (const char* const spec : {"tictactoe", "connect4", "renju", "mnk:26x26:4", "mnk:9x3:3"}) {
    for (GameState state(Game::parse(spec)); !state.isOver();) {
      const std::vector<Cell> moves = state.legalMoves();
      state.play(moves[random.below(static_cast<int>(moves.size()))]);
      std::string picture;
      for (const std::string& line : drawBoard(state)) picture += line + "\n";
      ASSERT_EQ(readingOf(picture + describeStatus(state), spec),
                state.game().spec() + " " + toFen(state.position()))
          << picture;
    }
  }
}

TEST(TypedPosition, NamesWhatIsWrong) {
  const std::vector<std::array<std::string_view, 3>> faults{
      {"XO..X...", "", "8 cells"},
      {"XO..X...O", "connect4", "9 cells, but connect4 has 42"},
      {"X|O|_\n_|X\n_|_|O", "", "ragged rows"},
      {"XXXOOO...", "", "both sides have a line"},
      {"[1,2,-1,0,0,0,0,0,0]", "", "both 2 and -1"},
      {"[1,3,0,0,0,0,0,0,0]", "", "not '3'"},
      {"[[1,0,0],[0,0,0],[0,0,0]", "", "brackets"},
      {"R....../......./......./......./......./.......", "", "float"},
      {"● . .\n. ● .\n. . .", "", "drawn alike"},
      {"3306", "", "--zero-based"},
      {"1,1,2,2,1,1,2,2,1", "", "--game tictactoe or --game connect4"},
      {"7,7 6,6 5,7", "", "--pairs"},
      {"4453.", "", "numbered 4453"},
      {"h8 9", "", "'9' is not a move"},
      {"d d d d d d 4", "connect4", "column 4 is full"},
      {"h8 h8", "", "h8 is occupied (read as freestyle"},
      {"renju h8", "caro", "--game is caro"},
      {" 3  .  .  .", "", "neither moves nor a whole board"},
      {"1.", "", "neither moves nor a whole board"},
      {"🔴🟡", "", "'🔴🟡' as a board"},
      {"hello", "", "'hello' is not a move"},
      {"{\"move\":\"a1\"}", "", "'fen' or 'board'"},
      {"playok.com/p/?g=gm148862421", "", "holds no moves"},
      {"renjuportal.com/board?mvs=77z", "", "'z' in the link"},
      {"https://example.org/?pos=4453", "", "fetches nothing"}};
  for (const auto& [text, game, cause] : faults)
    EXPECT_THAT(readingOf(text, game), testing::HasSubstr(std::string(cause))) << text;
  EXPECT_THAT(readingOf("001012210", "", true), testing::HasSubstr("--game connect4"));
}

}  // namespace
}  // namespace kinrow::records
