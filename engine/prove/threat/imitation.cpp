#include "engine/prove/threat/threat_search.h"

// Most defences change little, and lose to the attack that beat another. A model only suggests the
// attacker's moves: the defences are found afresh, so a bad model costs nothing but time.

namespace kinrow {

/// One of `moves` has just been played.
Prospect ThreatSearch::imitateSiblings(Means means, const Prospect& fallback,
                                       const NodeMoves& moves) {
  const auto isBeaten = [](const Candidate& move) { return move.prospect.isProved(); };
  Prospect found;
  if (patterns_.hasAtLeast(board_.defender(), Threat::kFive) &&
      std::ranges::any_of(*moves, isBeaten)) {
    // After the block, the same defences come up again.
    found = imitateAttack(means, {}, store(fallback.attack(), *moves, 0));
  } else if (fallback.answers != kFinish) {
    found = imitateAttack(means, fallback.attack(), kFinish);
  }
  int triesLeft = 2;
  for (size_t at = 0; at < (*moves).size() && triesLeft > 0 && !found.isProved(); ++at) {
    const Prospect sibling = (*moves)[at].prospect;
    if (!sibling.isProved() || sibling.answers == kFinish || sibling.move == fallback.move)
      continue;
    found = imitateAttack(means, sibling.attack(), kFinish);
    --triesLeft;
  }
  return found;
}

/// If the defender has a four that the model does not block, `interrupted` goes on after the block.
Prospect ThreatSearch::imitateAttack(Means means, Attack model, AnswersId interrupted) {
  if (const std::optional<Prospect> plain = board_.judgeAttacker()) return *plain;
  if (const std::optional<Prospect> known = table_.findSettled(board_.key(means))) return *known;
  if (patterns_.hasAtLeast(board_.defender(), Threat::kFive)) {
    const Square block = patterns_.winningSquare(board_.defender());
    if (block != model.move) model = {kNoSquare, static_cast<uint16_t>(block), interrupted};
  }
  if (!model.exists() || !patterns_.isEmpty(model.move) ||
      patterns_.isForbidden(board_.attacker(), model.move)) {
    return {};
  }
  board_.play(model.move);
  const Prospect after = imitateAnswers(means, model.answers);
  board_.undo(model.move);
  if (!after.isProved()) return {};
  const Prospect found = Prospect::proved(model.move, after.answers, after.plies + 1);
  table_.store(board_.key(means), found, 1);
  return found;
}

Prospect ThreatSearch::imitateAnswers(Means means, AnswersId model) {
  if (const std::optional<Prospect> plain = board_.judgeDefender(means)) return *plain;
  if (counter_->tick() || model == kFinish) return {};
  const Answers answers = store_[model];
  board_.pass();
  const Prospect fallback = imitateAttack(narrower(means), answers.fallback, kFinish);
  board_.pass();
  if (!fallback.isProved()) return {};

  const NodeMoves moves(candidates_);
  addDefences(fallback);
  if (mustStop()) return {};
  for (size_t at = 0; at < (*moves).size(); ++at) {
    const Square defence = (*moves)[at].square;
    Prospect after = Prospect::unplayable();
    if (!patterns_.isForbidden(board_.defender(), defence)) {
      board_.play(defence);
      after = imitateAttack(means, answers.against(defence), model);
      board_.undo(defence);
    }
    if (!after.isProved()) return {};
    (*moves)[at].prospect = after;
  }
  return record(fallback, *moves);
}

}  // namespace kinrow
