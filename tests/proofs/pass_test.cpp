// Renju's pass, against a minimax that knows only the referee.

#include <gmock/gmock.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/game/notation.h"
#include "engine/game/referee.h"
#include "tests/proofs/proof_support.h"
#include "tests/support/minimax.h"
#include "tools/verify/certificate.h"

namespace kinrow::test {
namespace {

constexpr const char* kBlackMustPass = "xxx1xx/oxxoox/xxooxo/ooxoxx/xxooox/ooxxxo x";

int valueOfVerdict(const Verdict& verdict) {
  EXPECT_TRUE(verdict.isDraw() || verdict.exactPlies());
  return static_cast<int>(verdict.atLeast) * (Minimax::kWinNow - verdict.exactPlies().value_or(0));
}

/// Mostly black, so that forbidden cells are common, and with no five in one move.
GameState crowdedEnding(Random& random) {
  const Game game = Game::parse("renju:7x6");
  while (true) {
    Position position(game);
    for (int tries = 0, empties = 2 + random.below(5);
         position.emptyCount() > empties && tries < 300; ++tries) {
      const Cell cell = random.pick(position.openCells());
      const Side side = random.below(5) < 3 ? kX : kO;
      if (!referee::winsAt(position, cell, side) &&
          !(side == kX && referee::isForbidden(position, cell))) {
        position.put(cell, stoneOf(side));
      }
    }
    position.setToMove(Side(random.below(2)));
    GameState state(position);
    const auto wins = [&](Cell cell) { return referee::winsAt(position, cell, position.toMove()); };
    if (!state.forbiddenCells().empty() && std::ranges::none_of(position.openCells(), wins))
      return state;
  }
}

TEST(Pass, IsAMoveInRenjuAloneAndTwoInARowDraw) {
  GameState state = stateOf("renju", "h8 PASS i9 pass");
  EXPECT_EQ(toString(state.moves()), "h8 pass i9 pass");
  EXPECT_EQ(state.position().countOf(kX), 2);
  state.playAll("a1 pass");
  EXPECT_FALSE(state.isOver());
  state.playAll("b1");
  state.undo();
  state.play(kPass);
  EXPECT_EQ(state.result(), Result::kDraw);
  EXPECT_EQ(state.start(), Position(state.game()));
  EXPECT_THAT([] { stateOf("freestyle", "h8 pass"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("move 2: only Renju has passes")));
}

TEST(Pass, IsPlayedByBlackWithOnlyForbiddenCells) {
  GameState state = stateOf("renju:6x6", kBlackMustPass);
  EXPECT_EQ(perft(state, 1), 0);
  Options weak = smallOptions();
  weak.skillLevel = 0;
  for (const auto& [options, goal] : {std::pair(smallOptions(), Goal::kDistance),
                                      {smallOptions(), Goal::kBestMove},
                                      {weak, Goal::kBestMove}}) {
    Limits limits;
    limits.goal = goal;
    const Report report = Engine(options).search(state, limits);
    EXPECT_TRUE(report.verdict.isLoss());
    EXPECT_EQ(toString(report.lines.front().pv), "pass d6");
  }
}

TEST(Pass, VerdictsLinesAndCertificatesAgreeWithMinimax) {
  Random random(9);
  Engine engine(smallOptions());
  int savedByPass = 0;
  for (int count = 0; count < 400; ++count) {
    GameState state = crowdedEnding(random);
    if (count % 8 == 0) state.play(kPass);
    SCOPED_TRACE(toFen(state.position()) + (count % 8 == 0 ? " after a pass" : ""));
    Minimax minimax;
    const int value = minimax.valueOf(state.position());
    savedByPass += value > minimax.valueOfStones(state.position()) ? 1 : 0;
    for (const Goal goal : {Goal::kDistance, Goal::kBestMove}) {
      Options options = smallOptions();
      options.multiPv = count % 2 == 0 ? 1 : kMaxCells;
      engine.setOptions(options);
      Limits limits;
      limits.goal = goal;
      const Report report = engine.search(state, limits);
      ASSERT_EQ(valueOfVerdict(report.verdict), value);
      ASSERT_EQ(minimax.valueOf(state.position(), report.lines.front().move()), value);
      for (const Line& line : report.lines) {
        ASSERT_EQ(valueOfVerdict(line.verdict), minimax.valueOf(state.position(), line.move()));
      }
      GameState end = state;
      for (const Cell move : report.lines.front().pv) end.play(move);
      EXPECT_TRUE(end.isOver());
      if (value != 0) {
        EXPECT_EQ(report.lines.front().pv.size(), Minimax::kWinNow - std::abs(value));
      }

      limits.mayPass = false;
      const Cell move = engine.search(state, limits).lines.front().move();
      EXPECT_EQ(move == kPass, state.mustPass());
    }
    if (state.position().passes() > 0 && value == 0) continue;
    EXPECT_NO_THROW(verify::checkCertificate(verify::parseCertificate(certify(engine, state), "")));
  }
  EXPECT_GT(savedByPass, 5);
}

TEST(Pass, AnswersAPassInAPositionThatIsOtherwiseLost) {
  const GameState state = stateOf("renju", "h8 a1 i8 a3 j8 a5 k8 a7 pass a9 pass");
  const Report report = Engine(smallOptions()).search(state, weakSolve(20'000));
  EXPECT_EQ(report.verdict.atLeast, Outcome::kDraw);
  EXPECT_EQ(report.lines.front().move(), kPass);
}

TEST(Pass, DrawsALostPositionInPlayAtEveryLevel) {
  const GameState state = stateOf("renju", "h8 a1 i8 a3 j8 a5 k8 a7 pass");
  Limits limits;
  limits.nodes = 50'000;
  for (const int level : {0, 10, 19, Options::kFullStrength}) {
    Options options = smallOptions();
    options.skillLevel = level;
    const Report report = Engine(options).search(state, limits);
    EXPECT_EQ(report.lines.front().move(), kPass) << level;
    EXPECT_EQ(report.verdict.isDraw(), level == Options::kFullStrength) << level;
    const GameState won = stateOf("renju", "h8 a1 i8 a3 j8 a5 k8 pass");
    EXPECT_NE(Engine(options).search(won, limits).lines.front().move(), kPass) << level;
  }
}

TEST(Pass, ACertificateWithoutAnAnswerToOneAsksForANewSolve) {
  verify::Certificate certificate;
  certificate.position = stateOf("renju", "h8").position();
  certificate.claim = Outcome::kLoss;
  certificate.nodes.push_back({.kind = verify::Node::kReplies});
  certificate.roots = {1};
  EXPECT_THAT([&] { verify::checkCertificate(certificate); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("solve the position again")));
}

}  // namespace
}  // namespace kinrow::test
