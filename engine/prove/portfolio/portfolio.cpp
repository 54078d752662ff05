#include "engine/prove/portfolio/portfolio.h"

namespace kinrow {
namespace {

/// Where the exact solver's part of the table ends, and where the Maker-Breaker solver's does, in
/// eighths.
struct Division {
  explicit Division(const Game& game) {
    if (game.hasGravity()) return;
    const bool isSmall = game.cellCount() <= MakerBreakerSolver::kMostCells;
    exactEnd = isSmall ? 3 : 1;
    duelsEnd = isSmall ? 6 : 1;
  }

  size_t exactEnd = 8;
  size_t duelsEnd = 8;
};

Resources withEighths(const Resources& resources, size_t first, size_t end) {
  const size_t eighth = resources.table.size() / 8;
  return resources.withTable(resources.table.subspan(first * eighth, (end - first) * eighth));
}

/// Notes that the move scores at least this.
void secure(ProvedScore& known, Cell move, int score) {
  if (score <= known.secured) return;
  known.move = move;
  known.secured = score;
}

}  // namespace

Portfolio::Portfolio(const Game& game, const Resources& resources)
    : control_(resources.control),
      exact_(game, withEighths(resources, 0, Division(game).exactEnd)) {
  if (game.hasGravity()) return;
  const Division division(game);
  makerBreaker_ =
      MakerBreakerSolver::make(game, withEighths(resources, division.exactEnd, division.duelsEnd));
  threats_ = std::make_unique<DfpnSearch>(game, withEighths(resources, division.duelsEnd, 8).table);
}

bool Portfolio::narrow(const Position& position, Question question, Shortcuts shortcuts,
                       ProvedScore& known, uint64_t budget) {
  const Question outcome{false, question.move};
  if (threats_ && !outcome.isAnsweredBy(known)) {
    // Threats end few games on a small board, and nearly all on a large one. What a prover leaves
    // of its share goes to the next.
    const bool duelsLead = makerBreaker_ && position.emptyCount() <= 64;
    const uint64_t forThreats = duelsLead ? budget / 32 : budget / 64 * (makerBreaker_ ? 24 : 63);
    const Side mover = position.toMove();
    uint64_t spent = learnFromThreats(position, opponent(mover), shortcuts, known, forThreats / 8);
    spent += learnFromThreats(position, mover, shortcuts, known,
                              forThreats - std::min(spent, forThreats));
    budget -= std::min(spent, budget);
    if (makerBreaker_)
      budget -= std::min(budget, learnFromDuels(position, shortcuts, known, budget / 16 * 15));
    if (outcome.isAnsweredBy(known)) return question.isAnsweredBy(known);
  }
  return exact_.narrow(position, question, known, budget);
}

ProofState Portfolio::searchVct(const Position& position, Side attacker, Shortcuts shortcuts,
                                uint64_t& budget) {
  if (!threats_) return ProofState::disproved();
  NodeCounter counter(control_, budget);
  const ProofState found = threats_->search(position, attacker, shortcuts.zones, counter);
  budget -= std::min(budget, counter.count());
  return found;
}

uint64_t Portfolio::learnFromThreats(const Position& position, Side attacker, Shortcuts shortcuts,
                                     ProvedScore& known, uint64_t budget) {
  const bool attackerMoves = position.toMove() == attacker;
  if (attackerMoves ? known.range.upper <= 0 : known.range.lower >= 0) return 0;
  uint64_t left = budget;
  const ProofState found = searchVct(position, attacker, shortcuts, left);
  if (found.isProved()) {
    const ScoreRange range = scoreRangeOf(found, position, attacker);
    known.range = known.range & range;
    secure(known, threats_->winningLine(found).front(), range.lower);
  }
  return budget - left;
}

uint64_t Portfolio::learnFromDuels(const Position& position, Shortcuts shortcuts,
                                   ProvedScore& known, uint64_t budget) {
  const Side mover = position.toMove();
  uint64_t left = budget;
  // The first question is much the harder, so the second gets its turn in any case.
  if (known.range.lower <= 0 && known.range.upper > 0) {
    uint64_t share = budget / 8 * 7;
    left -= share;
    if (const auto answer = makerBreaker_->test(position, mover, shortcuts, share)) {
      known.range = known.range & ScoreRange::fromBound(answer->attackerWins ? 1 : 0, 1);
      if (answer->attackerWins) secure(known, *answer->move, 1);
    }
    left += share;
  }
  if (known.secured < 0 && known.range.upper >= 0) {
    if (const auto answer = makerBreaker_->test(position, opponent(mover), shortcuts, left)) {
      known.range = known.range & ScoreRange::fromBound(answer->attackerWins ? -1 : 0, 0);
      secure(known, *answer->move, answer->attackerWins ? -winScore(position.emptyCount() - 1) : 0);
    }
  }
  return budget - left;
}

std::optional<Cell> Portfolio::provenMove(const Position& position, bool mustWin) {
  ProvedScore known = exact_.recall(position);
  // Where the exact solver works alone, the quickest win is cheap to find and has the least proof.
  const Question question{!threats_, true};
  for (uint64_t budget = threats_ ? 4096 : kNoNodeLimit / 2; !control_.isStopped();
       budget += budget / 2) {
    const bool isAnswered = narrow(position, question, {}, known, budget);
    if (isAnswered || (threats_ && known.secured >= (mustWin ? 1 : 0))) return known.move;
  }
  return std::nullopt;
}

std::vector<Cell> Portfolio::winningLine(const GameState& state, Side winner, Shortcuts shortcuts,
                                         uint64_t budget) {
  std::vector<Cell> line;
  for (GameState game = state; !game.isOver(); game.play(line.back())) {
    uint64_t share = budget / 16;
    const ProofState proof = searchVct(game.position(), winner, shortcuts, share);
    if (proof.isProved()) {
      for (const Cell move : threats_->winningLine(proof)) line.push_back(move);
      break;
    }
    const auto answer = makerBreaker_
                            ? makerBreaker_->test(game.position(), winner, shortcuts, budget)
                            : std::nullopt;
    if (!answer || !answer->attackerWins) break;
    line.push_back(*answer->move);
  }
  return line;
}

}  // namespace kinrow
