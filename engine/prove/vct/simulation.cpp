#include "engine/prove/vct/dfpn_search.h"

// Kawano's simulation. Most defences change little, and lose to the attack that beat another. A
// model only suggests the attacker's moves: the defences are found afresh, so a bad model costs
// nothing but time.

namespace kinrow {

/// One of `moves` has just been played.
ProofState DfpnSearch::simulateSiblings(AttackLevel level, const ProofState& fallback,
                                        const NodeMoves& moves) {
  const auto isBeaten = [](const Candidate& move) { return move.state.isProved(); };
  ProofState found;
  if (patterns_.hasAtLeast(board_.defender(), Threat::kFive) &&
      std::ranges::any_of(*moves, isBeaten)) {
    // After the block, the same defences come up again.
    found = simulateAttack(level, {}, store(fallback.attack(), *moves, 0));
  } else if (fallback.answers != kFinish) {
    found = simulateAttack(level, fallback.attack(), kFinish);
  }
  int triesLeft = 2;
  for (size_t at = 0; at < (*moves).size() && triesLeft > 0 && !found.isProved(); ++at) {
    const ProofState sibling = (*moves)[at].state;
    if (!sibling.isProved() || sibling.answers == kFinish || sibling.move == fallback.move)
      continue;
    found = simulateAttack(level, sibling.attack(), kFinish);
    --triesLeft;
  }
  return found;
}

/// If the defender has a four that the model does not block, `interrupted` goes on after the block.
ProofState DfpnSearch::simulateAttack(AttackLevel level, Attack model, AnswersId interrupted) {
  if (const std::optional<ProofState> plain = board_.judgeAttacker()) return *plain;
  if (const std::optional<ProofState> known = table_.findSettled(board_.key(level))) return *known;
  if (patterns_.hasAtLeast(board_.defender(), Threat::kFive)) {
    const Square block = patterns_.winningSquare(board_.defender());
    if (block != model.move) model = {kNoSquare, static_cast<uint16_t>(block), interrupted};
  }
  if (!model.exists() || !patterns_.isEmpty(model.move) ||
      patterns_.isForbidden(board_.attacker(), model.move)) {
    return {};
  }
  board_.play(model.move);
  const ProofState after = simulateAnswers(level, model.answers);
  board_.undo(model.move);
  if (!after.isProved()) return {};
  const ProofState found = ProofState::proved(model.move, after.answers, after.plies + 1);
  table_.store(board_.key(level), found, 1);
  return found;
}

ProofState DfpnSearch::simulateAnswers(AttackLevel level, AnswersId model) {
  if (const std::optional<ProofState> plain = board_.judgeDefender(level)) return *plain;
  if (counter_->tick() || model == kFinish) return {};
  const Answers answers = store_[model];
  board_.pass();
  const ProofState fallback = simulateAttack(narrower(level), answers.fallback, kFinish);
  board_.undoPass();
  if (!fallback.isProved()) return {};

  const NodeMoves moves(candidates_);
  addDefences(fallback);
  if (mustStop()) return {};
  for (size_t at = 0; at < (*moves).size(); ++at) {
    const Square defence = (*moves)[at].square;
    ProofState after = ProofState::unplayable();
    if (!patterns_.isForbidden(board_.defender(), defence)) {
      board_.play(defence);
      after = simulateAttack(level, answers.against(defence), model);
      board_.undo(defence);
    }
    if (!after.isProved()) return {};
    (*moves)[at].state = after;
  }
  return record(fallback, *moves);
}

}  // namespace kinrow
