#include <tuple>

#include "engine/base/assertion.h"
#include "engine/prove/vct/dfpn_search.h"

namespace kinrow {
namespace {

/// The defence after which the attacker takes longest, and his answer. Among equals, a block looks
/// most natural.
Attack longestDefence(PatternBoard& board, const ProofStore& store, AnswersId id) {
  const Side attacker = opponent(board.toMove());
  Attack longest;
  std::tuple<int, Threat> best;
  SquareSet cells;
  cells.addAll();
  cells.forEachEmpty(board, [&](Square defence) {
    if (board.isForbidden(board.toMove(), defence)) return;
    Attack answer = id == kFinish ? Attack{} : store[id].against(defence);
    answer.defence = defence;
    const Threat stopped = board.threat(attacker, defence);
    board.play(defence);
    int plies = answer.answers == kFinish ? 3 : 1 + store[answer.answers].plies;
    if (board.hasAtLeast(attacker, Threat::kFive)) plies = 1;
    board.undo();
    if (std::tuple(plies, stopped) <= best) return;
    best = {plies, stopped};
    longest = answer;
  });
  return longest;
}

}  // namespace

Cell DfpnSearch::firstMove(const ProofState& proof) {
  if (patterns_.toMove() == board_.attacker()) return cellOf(proof.move);
  return cellOf(longestDefence(patterns_, store_, proof.answers).defence);
}

std::vector<Cell> DfpnSearch::winningLine(const ProofState& proof) {
  KINROW_ASSERT(proof.isProved() && patterns_.moveCount() == 0);
  std::vector<Cell> line;
  const auto play = [&](Square square) {
    line.push_back(cellOf(square));
    board_.play(square);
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
