#include "engine/prove/deep/finding.h"

#include "engine/base/estimate.h"
#include "engine/prove/certificate/symmetries.h"

namespace kinrow {

// A move is its cell's index, or the number of cells for a pass or for no advice.

Finding Finding::read(NumberReader& reader, const Game& game, std::span<const NodeId> ids) {
  const auto kind = Kind(reader.upTo(kReplies));
  std::u16string words(reader.upTo(kMaxCells + 1), 0);
  for (char16_t& word : words) word = static_cast<char16_t>(reader.upTo(2 * kMaxCells));
  Finding found{kind, GoalKey(game, words)};
  const Position position = found.goal.position(game);
  const auto readMove = [&](bool mayPass) {
    const int index = reader.upTo(game.cellCount() - (mayPass ? 0 : 1));
    if (index == game.cellCount()) return kPass;
    if (!position.isEmpty(game.cellAt(index))) throw Error("a move is on a stone");
    return game.cellAt(index);
  };
  if (found.goal.attackerMoves() == (kind == kReplies)) throw Error("the wrong side is to move");

  if (kind == kWin || kind == kReplies) {
    found.strategy = ids[reader.below(ids.size())];
    found.plies = reader.upTo(2 * kMaxCells);
    if (found.plies == 0) throw Error("a win has no length");
  } else {
    if (const Cell move = readMove(kind == kAdvice); move != kPass) found.advice.move = move;
    found.advice.points = reader.upTo(2 * Estimate::kWin) - Estimate::kWin;
    found.effort = reader.below(UINT32_MAX);
  }
  if (kind != kReplies) return found;
  found.beaten.resize(reader.upTo(kMaxCells));
  for (ListedReply& reply : found.beaten) reply = {readMove(false), ids[reader.below(ids.size())]};
  found.open.resize(reader.upTo(kMaxCells + 1));
  for (Cell& move : found.open) move = readMove(game.isRenju());
  return found;
}

void Finding::append(std::string& bytes, const Game& game) const {
  const auto numberOf = [&](Cell move) -> uint64_t {
    return move == kPass ? game.cellCount() : game.indexOf(move);
  };
  appendNumbers(bytes, {kind, goal.words().size()});
  for (const char16_t word : goal.words()) appendNumbers(bytes, {word});
  if (kind == kWin || kind == kReplies) {
    appendNumbers(bytes, {strategy, static_cast<uint64_t>(plies)});
  } else {
    appendNumbers(bytes, {numberOf(advice.move.value_or(kPass)),
                          static_cast<uint64_t>(advice.points) + Estimate::kWin, effort});
  }
  if (kind != kReplies) return;
  appendNumbers(bytes, {beaten.size()});
  for (const ListedReply& reply : beaten) appendNumbers(bytes, {numberOf(reply.move), reply.next});
  appendNumbers(bytes, {open.size()});
  for (const Cell move : open) appendNumbers(bytes, {numberOf(move)});
}

Finding Finding::image(int symmetry, StrategyGraph& strategies) const {
  const Game& game = strategies.game();
  const auto turn = [&](Cell& move) {
    if (move != kPass) move = transform(game, symmetry, move);
  };
  const auto turnBack = [&](NodeId& id) {
    id = strategies.addMirror(inverseSymmetry(symmetry), id);
  };
  Finding found = *this;
  found.goal = goal.image(game, symmetry);
  turnBack(found.strategy);
  if (found.advice.move) turn(*found.advice.move);
  for (ListedReply& reply : found.beaten) {
    turn(reply.move);
    turnBack(reply.next);
  }
  for (Cell& move : found.open) turn(move);
  return found;
}

}  // namespace kinrow
