#include <tuple>

#include "engine/base/assertion.h"
#include "engine/prove/vct/dfpn_search.h"

namespace kinrow {
namespace {

/// The defence after which the attacker takes longest, and his answer. Among equals, a block looks
/// most natural, and a pass least. That is a defence of kNoSquare.
Attack longestDefence(PatternBoard& board, const ProofStore& store, AnswersId id) {
  const Side attacker = opponent(board.toMove());
  Attack longest;
  std::tuple<int, Threat> best;
  const auto pliesOf = [&](Attack answer) {
    if (board.hasAtLeast(attacker, Threat::kFive)) return 1;
    return answer.answers == kFinish ? 3 : 1 + store[answer.answers].plies;
  };
  SquareSet cells;
  cells.addAll();
  cells.forEachEmpty(board, [&](Square defence) {
    if (board.isForbidden(board.toMove(), defence)) return;
    Attack answer = id == kFinish ? Attack{} : store[id].against(defence);
    answer.defence = defence;
    const Threat stopped = board.threat(attacker, defence);
    board.play(defence);
    const std::tuple merit(pliesOf(answer), stopped);
    board.undo();
    if (merit <= best) return;
    best = merit;
    longest = answer;
  });
  const Attack fallback = id == kFinish ? Attack{} : store[id].fallback;
  const bool passLastsLonger = fallback.exists() && pliesOf(fallback) > std::get<int>(best);
  if (board.game().isRenju() && passLastsLonger)
    return {kNoSquare, fallback.move, fallback.answers};
  return longest;
}

Cell moveOf(Square square) {
  return square == kNoSquare ? kPass : cellOf(square);
}

}  // namespace

Cell DfpnSearch::firstMove(const ProofState& proof) {
  if (patterns_.toMove() == board_.attacker()) return cellOf(proof.move);
  return moveOf(longestDefence(patterns_, store_, proof.answers).defence);
}

std::vector<Cell> DfpnSearch::winningLine(const ProofState& proof) {
  KINROW_ASSERT(proof.isProved() && patterns_.moveCount() == 0);
  std::vector<Cell> line;
  const auto play = [&](Square square) {
    line.push_back(moveOf(square));
    square == kNoSquare ? board_.pass() : board_.play(square);
  };
  for (Attack attack = proof.attack();; play(attack.move)) {
    if (patterns_.toMove() == board_.defender()) {
      attack = longestDefence(patterns_, store_, attack.answers);
      play(attack.defence);
    }
    if (patterns_.hasAtLeast(board_.attacker(), Threat::kFive)) break;
  }
  play(patterns_.winningSquare(board_.attacker()));
  KINROW_ASSERT(std::ssize(line) <= proof.plies);
  return line;
}

}  // namespace kinrow
