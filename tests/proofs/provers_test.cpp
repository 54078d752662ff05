#include <gtest/gtest.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/game/notation.h"
#include "engine/game/referee.h"
#include "engine/prove/scheduler.h"
#include "engine/runtime/table_memory.h"
#include "tests/proofs/proof_support.h"
#include "tests/support/minimax.h"
#include "tools/verify/certificate.h"

namespace kinrow::test {
namespace {

/// All on, all off, and each one off and on alone.
std::vector<Shortcuts> shortcutChoices() {
  std::vector<Shortcuts> choices{Shortcuts(), Shortcuts::none()};
  for (const auto shortcut : {&Shortcuts::pairing, &Shortcuts::potential, &Shortcuts::domination,
                              &Shortcuts::zones, &Shortcuts::symmetry}) {
    choices.emplace_back().*shortcut = false;
    choices.emplace_back(Shortcuts::none()).*shortcut = true;
  }
  return choices;
}

/// The provers of one game with a table so small that they must often work things out again.
class Bench {
 public:
  explicit Bench(const Game& game) {
    memory_.allocate(1);
    control_.start({}, {});
    const Resources resources{memory_.bytes().first(1 << 16), pool_, control_, nullptr,
                              bestInstructionSet()};
    provers_ = std::make_unique<Scheduler>(game, resources, HashUse::kSolve);
  }

  /// Returns how many conclusions the provers came to.
  int compare(Minimax& truth, const Position& position, int score, Shortcuts shortcuts) {
    int conclusions = 0;
    for (const Side attacker : {kX, kO}) {
      const bool attackerMoves = attacker == position.toMove();
      const bool wins = attackerMoves ? score > 0 : score < 0;
      uint64_t budget = kNoNodeLimit;
      const auto answer = provers_->makerBreaker()->test(position, attacker, shortcuts, budget);
      if (answer) {
        EXPECT_EQ(answer->attackerWins, wins) << toFen(position);
        if (attackerMoves == wins) {
          EXPECT_GE(truth.scoreOf(position, *answer->move), wins ? 1 : 0) << toFen(position);
        }
      } else {
        EXPECT_FALSE(position.game().anyRunWins());
      }
      const ProofState threats = provers_->searchVct(position, attacker, shortcuts, budget);
      if (threats.isProved()) {
        const ScoreRange range = scoreRangeOf(threats, position, attacker);
        EXPECT_TRUE(range.lower <= score && score <= range.upper) << toFen(position);
        if (attackerMoves) {
          EXPECT_GE(truth.scoreOf(position, cellOf(threats.move)), range.lower) << toFen(position);
        }
      }
      conclusions += (answer ? 1 : 0) + (threats.isProved() ? 1 : 0);
    }
    return conclusions;
  }

 private:
  TableMemory memory_;
  ThreadPool pool_{1};
  StopControl control_;
  std::unique_ptr<Scheduler> provers_;
};

void expectAgreement(Minimax& truth, const Game& game) {
  for (const Shortcuts shortcuts : shortcutChoices()) {
    Bench bench(game);
    int conclusions = 0;
    for (size_t at = 0; at < truth.solved().size() && !testing::Test::HasFailure();
         at += kSanitized ? 11 : 1) {
      conclusions +=
          bench.compare(truth, truth.solved()[at].position, truth.solved()[at].score, shortcuts);
    }
    EXPECT_GT(conclusions, 0);
  }
}

std::string nameOf(const testing::TestParamInfo<const char*>& info) {
  std::string name = info.param;
  std::ranges::replace_if(
      name, [](char letter) { return letter == ':' || letter == '-'; }, '_');
  return name;
}

class WholeGame : public testing::TestWithParam<const char*> {};

TEST_P(WholeGame, ProversAgreeWithBruteForceOnEveryPosition) {
  const Position start(Game::parse(GetParam()));
  Minimax truth;
  truth.scoreOf(start);
  expectAgreement(truth, start.game());
}

INSTANTIATE_TEST_SUITE_P(, WholeGame,
                         testing::Values("tictactoe", "mnk:3x2:2", "freestyle:9x1:3",
                                         "standard:9x1:3", "standard:4x2:2", "renju:9x1",
                                         "caro:9x1", "caro-overline:9x1"),
                         nameOf);

// These take a few seconds each: --gtest_also_run_disabled_tests.
INSTANTIATE_TEST_SUITE_P(DISABLED_Larger, WholeGame, testing::Values("mnk:4x3:3", "standard:4x3:3"),
                         nameOf);

/// A crowded board on which nobody can win at once, with its empty cells close together.
Position randomEnding(const Game& game, int empties, Random& random) {
  while (true) {
    Position position(game);
    std::vector<Cell> cells = position.openCells();
    random.shuffle(cells);
    const Cell centre = cells.back();
    std::stable_partition(cells.begin(), cells.end(), [&](Cell cell) {
      return std::abs(cell.column - centre.column) + std::abs(cell.row - centre.row) > 3;
    });
    const auto gaps = std::span(cells).last(empties);
    const Side favoured = random.below(2) == 0 ? kX : kO;
    for (const Cell cell : std::span(cells).first(cells.size() - empties)) {
      const Side side = random.below(4) == 0 ? opponent(favoured) : favoured;
      position.put(cell, stoneOf(side));
      const auto wins = [&](Cell other) { return referee::winsAt(position, other, side); };
      if (wins(cell) || std::ranges::any_of(gaps, wins))
        position.put(cell, stoneOf(opponent(side)));
    }
    position.setToMove(random.below(2) == 0 ? kX : kO);
    const LineBoard lines(position);
    if (!lines.hasWon(kX) && !lines.hasWon(kO) && !GameState(position).isOver()) return position;
  }
}

/// Offers the checker a certificate for positions that it was not written for.
void expectNoFalseClaimAccepted(verify::Certificate proof,
                                std::span<const Minimax::Solved> others) {
  for (size_t at = 0; at < others.size(); at += kSanitized ? 11 : 2) {
    if (std::clamp(others[at].score, -1, 1) == static_cast<int>(proof.claim)) continue;
    proof.position = others[at].position;
    EXPECT_THROW(verify::checkCertificate(proof), Error) << toFen(proof.position);
  }
}

class Endings : public testing::TestWithParam<const char*> {};

TEST_P(Endings, ProversAgreeWithBruteForceAndCertificatesVerify) {
  const Game game = Game::parse(GetParam());
  Random random(1);
  Minimax truth;
  Engine engine(smallOptions(1));
  for (int round = 0; round < 6; ++round) {
    const Position position = randomEnding(game, 7, random);
    const size_t solvedBefore = truth.solved().size();
    const int score = truth.scoreOf(position);
    const verify::Certificate proof =
        verify::parseCertificate(certify(engine, GameState(position)), "proof");
    EXPECT_EQ(static_cast<int>(proof.claim), std::clamp(score, -1, 1)) << toFen(position);
    EXPECT_NO_THROW(verify::checkCertificate(proof)) << toFen(position);
    expectNoFalseClaimAccepted(proof, std::span(truth.solved()).subspan(solvedBefore));
  }
  expectAgreement(truth, game);
}

INSTANTIATE_TEST_SUITE_P(, Endings,
                         testing::Values("mnk:5x5:4", "mnk:9x8:4", "standard:6x5:4", "renju:7x7",
                                         "caro:7x7", "caro-overline:7x7"),
                         nameOf);

/// Brute force is out of reach on an open board, so the checker is the judge.
class OpenBoards : public testing::TestWithParam<const char*> {};

TEST_P(OpenBoards, EveryWinThatIsFoundVerifies) {
  Random random(2);
  Engine engine(smallOptions());
  int proved = 0;
  for (int round = 0; round < (kSanitized ? 6 : 16); ++round) {
    GameState state = stateOf(GetParam());
    while (state.moves().size() < 14U + round % 2) {
      const Cell cell{4 + random.below(7), 4 + random.below(7)};
      if (std::ranges::count(state.legalMoves(), cell) > 0) state.play(cell);
      if (state.isOver()) state.undo();
    }
    const Report report = engine.search(state, weakSolve(3000));
    EXPECT_FALSE(report.verdict.isDraw());
    if (!report.verdict.isKnown()) continue;
    ++proved;
    const verify::Certificate proof = verify::parseCertificate(certify(engine, state), "proof");
    EXPECT_EQ(proof.claim, report.verdict.atLeast);
    EXPECT_NO_THROW(verify::checkCertificate(proof)) << toString(state.moves());
  }
  EXPECT_GT(proved, 0);
}

INSTANTIATE_TEST_SUITE_P(, OpenBoards,
                         testing::Values("freestyle", "standard", "renju", "caro", "caro-overline",
                                         "freestyle:26x26"),
                         nameOf);

}  // namespace
}  // namespace kinrow::test
