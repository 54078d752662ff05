#include <map>
#include <set>

#include <gtest/gtest.h>

#include "engine/board/pattern_board.h"
#include "engine/game/notation.h"
#include "engine/game/referee.h"
#include "tests/engine/helpers.h"

namespace kinrow::test {
namespace {

TEST(Rules, EveryTicTacToeFillingHasItsStatus) {
  std::map<std::string, int> counts;
  for (int code = 0; code < 19683; ++code) {
    Position position;
    for (int index = 0, rest = code; index < 9; ++index, rest /= 3) {
      position.put(position.game().cellAt(index), static_cast<Stone>(rest % 3));
    }
    std::string byBits = "both";
    std::string byReferee = "both";
    errorOf([&] { byBits = toString(GameState(position).result()); });
    errorOf([&] { byReferee = toString(referee::judge(position)); });
    ASSERT_EQ(byBits, byReferee) << toFen(position);
    ++counts[byBits];
  }
  const std::map<std::string, int> expected{
      {"ongoing", 11093}, {"x", 4123}, {"o", 4123}, {"draw", 32}, {"both", 312}};
  EXPECT_EQ(counts, expected);
}

void countGames(GameState& state, std::map<Result, int>& games, std::map<uint32_t, Result>& seen,
                uint32_t key) {
  seen[key] = state.result();
  if (state.isOver()) ++games[state.result()];
  for (const Cell move : state.legalMoves()) {
    const uint32_t stone = 1U << (state.game().indexOf(move) + 9 * state.toMove());
    state.play(move);
    countGames(state, games, seen, key | stone);
    state.undo();
  }
}

TEST(Rules, TicTacToeHasItsKnownGamesAndPositions) {
  GameState state;
  std::map<Result, int> games;
  std::map<uint32_t, Result> seen;
  countGames(state, games, seen, 0);
  EXPECT_EQ(games[Result::kXWins], 131184);
  EXPECT_EQ(games[Result::kOWins], 77904);
  EXPECT_EQ(games[Result::kDraw], 46080);
  EXPECT_EQ(seen.size(), 5478U);
  std::map<Result, int> ends;
  for (const auto& position : seen) ++ends[position.second];
  EXPECT_EQ(ends[Result::kXWins], 626);
  EXPECT_EQ(ends[Result::kOWins], 316);
  EXPECT_EQ(ends[Result::kDraw], 16);
}

TEST(Rules, PerftsComeOut) {
  const auto expectPerfts = [](std::string_view game, const std::vector<uint64_t>& counts) {
    GameState state(Game::parse(game));
    for (int depth = 1; depth <= std::ssize(counts) - (kSanitized ? 2 : 0); ++depth) {
      EXPECT_EQ(perft(state, depth), counts[depth - 1]) << game << " at depth " << depth;
    }
  };
  expectPerfts("tictactoe", {9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872});
  expectPerfts("connect4", {7, 49, 343, 2401, 16807, 117649, 823536, 5673234});
}

void expectPatternsAgree(PatternBoard& board, const Position& position) {
  for (const Cell cell : position.openCells()) {
    for (const Side side : {kX, kO}) {
      ASSERT_EQ(board.threat(side, squareOf(cell)) == Threat::kFive,
                referee::winsAt(position, cell, side))
          << toFen(position) << " at " << toString(cell);
    }
    ASSERT_EQ(board.isForbidden(kX, squareOf(cell)), referee::isForbidden(position, cell))
        << toFen(position) << " at " << toString(cell);
  }
}

TEST(Rules, BitboardsAndPatternsAgreeWithTheReferee) {
  Random random(1);
  for (const char* const spec :
       {"mnk:1x9:3", "mnk:9x1:2", "mnk:8x8:4", "mnk:5x13:5", "mnk:26x26:6", "mnk:13x13:12",
        "connect4:1x8", "connect4:8x7", "connect4:13x4:3", "connect4:8x15", "connect4:26x4:5",
        "standard:9x9", "standard:8x8:3", "renju:9x9", "renju:26x26", "caro:9x9",
        "caro-overline:10x10"}) {
    const Game game = Game::parse(spec);
    PatternBoard board(game);
    for (int round = 0;
         round < (kSanitized ? 2 : 1) + 1500 / game.cellCount() / (kSanitized ? 8 : 1); ++round) {
      GameState state(game);
      Position plain(game);
      board.reset(plain);
      while (!state.isOver()) {
        ASSERT_EQ(state.legalMoves(), referee::legalMoves(plain)) << spec << " " << toFen(plain);
        if (game.cellCount() < 200 || plain.stoneCount() % 16 == 0)
          expectPatternsAgree(board, plain);
        const Cell move = crowdedMove(state, random);
        state.play(move);
        board.play(squareOf(move));
        ASSERT_EQ(state.result(), referee::play(plain, move)) << spec << " " << toFen(plain);
      }
      while (board.moveCount() > 0) board.undo();
      expectPatternsAgree(board, Position(game));
    }
  }
}

TEST(Rules, RenjuForbidsTheListedCells) {
  const auto table = readTable(sourcePath("tests/data/renju-forbidden.txt"));
  ASSERT_EQ(table.size(), 515U);
  PatternBoard board(Game::parse("renju"));
  for (const auto& row : table) {
    const GameState state = stateOf("renju", row[0]);
    std::set<std::string> expected;
    for (const std::string_view cell : splitWords(row[1], ",-")) expected.emplace(cell);
    std::set<std::string> found;
    for (const Cell cell : state.forbiddenCells()) found.insert(toString(cell));
    ASSERT_EQ(found, expected) << row[0];
    board.reset(state.position());
    expectPatternsAgree(board, state.position());
  }
}

TEST(Rules, AnOverlineDependsOnTheRule) {
  const char* const moves = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8";
  EXPECT_EQ(stateOf("freestyle", moves).result(), Result::kXWins);
  EXPECT_EQ(stateOf("standard", moves).result(), Result::kOngoing);
  EXPECT_EQ(stateOf("renju", moves).result(), Result::kOWins);
  EXPECT_EQ(stateOf("caro", moves).result(), Result::kOngoing);
  EXPECT_EQ(stateOf("caro-overline", moves).result(), Result::kXWins);
}

TEST(Rules, InCaroOnlyStonesCloseARun) {
  EXPECT_EQ(stateOf("caro", "b8 a8 c8 g8 d8 a1 e8 c1 f8").result(), Result::kOngoing);
  EXPECT_EQ(stateOf("caro", "a8 f8 b8 a1 c8 c1 d8 e1 e8").result(), Result::kXWins);
}

TEST(Rules, AWinWithTheLastCellIsNoDraw) {
  EXPECT_EQ(stateOf("connect4", "211131416572345677654327654322345677654321").result(),
            Result::kOWins);
}

TEST(Notation, EveryFormReadsAsTheSamePosition) {
  for (const char* const text :
       {"c3 c2 b2 a1 b1", "C3c2B2a1b1", "P@c3,P@c2,P@b2,P@a1,P@b1", "2x/1xo/ox1 o",
        "[[0,0,1],[0,1,2],[2,1,0]]", "001012210", "..x/.xo/ox.", "..x\r\n.xo\r\nox.\r\n",
        "2P/1Pp/pP1[PPpp] b - - 0 3"}) {
    EXPECT_EQ(toFen(GameState::parse(text, std::nullopt).position()), "2x/1xo/ox1 o") << text;
  }
  EXPECT_EQ(stateOf("connect4", "4453").position(), stateOf("cfour", "d d e1 c").position());
}

TEST(Notation, AnErrorNamesItsCause) {
  const std::vector<std::array<const char*, 3>> cases{
      {"tictactoe", "xxx/ooo/...", "both"}, {"connect4:4x4", "..../x.../..../....", "float"},
      {"tictactoe", "xo/.../...", "row"},   {"tictactoe", "a1 a1", "occupied"},
      {"tictactoe", "d1", "board"},         {"tictactoe", "a1 b1 a2 b2 a3 c3", "end of the game"},
      {"connect4", "1111111", "full"},      {"chess", "startpos", "chess"},
      {"mnk", "startpos", "size"},          {"mnk:27x3:3", "startpos", "26"},
      {"renju:15x15:6", "startpos", "5"}};
  for (const auto& bad : cases) {
    const std::string message = errorOf([&] { stateOf(bad[0], bad[1]); });
    EXPECT_NE(message.find(bad[2]), std::string::npos) << bad[1] << ": " << message;
  }
}

}  // namespace
}  // namespace kinrow::test
