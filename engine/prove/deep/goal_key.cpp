#include "engine/prove/deep/goal_key.h"

#include <algorithm>
#include <span>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/game/symmetry.h"

namespace kinrow {
namespace {

char16_t wordOf(const Game& game, Cell cell, int side) {
  return static_cast<char16_t>(2 * game.indexOf(cell) + side);
}

}  // namespace

GoalKey::GoalKey(const Position& position, Side attacker)
    : words_(1, static_cast<char16_t>(position.toMove() + 2 * attacker)) {
  const Game& game = position.game();
  for (int index = 0; index < game.cellCount(); ++index) {
    for (const Side side : {kX, kO}) {
      if (position.holds(game.cellAt(index), side))
        words_ += wordOf(game, game.cellAt(index), side);
    }
  }
}

GoalKey::GoalKey(const Game& game, std::u16string words) : words_(std::move(words)) {
  if (words_.empty() || words_[0] > 3 || GoalKey(position(game), attacker()) != *this)
    throw Error("a position is malformed");
}

Position GoalKey::position(const Game& game) const {
  Position position(game);
  for (const char16_t word : std::span(words_).subspan(1)) {
    position.put(game.cellAt(word / 2), stoneOf(Side(word & 1)));
  }
  position.setToMove(toMove());
  return position;
}

GoalKey GoalKey::after(const Game& game, Cell move) const {
  GoalKey next = *this;
  next.words_[0] ^= 1;
  if (move == kPass) return next;
  const char16_t word = wordOf(game, move, toMove());
  next.words_.insert(std::lower_bound(next.words_.begin() + 1, next.words_.end(), word), word);
  return next;
}

GoalKey GoalKey::image(const Game& game, int symmetry) const {
  GoalKey found = *this;
  const std::span<char16_t> stones = std::span(found.words_).subspan(1);
  for (char16_t& word : stones) {
    word = wordOf(game, transform(game, symmetry, game.cellAt(word / 2)), word & 1);
  }
  std::ranges::sort(stones);
  return found;
}

uint64_t GoalKey::hash() const {
  uint64_t hash = 1;
  for (const char16_t word : words_) hash = mixBits(hash + word + kGoldenMultiplier);
  return hash;
}

}  // namespace kinrow
