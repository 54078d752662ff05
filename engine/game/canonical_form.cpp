#include "engine/game/canonical_form.h"

#include <algorithm>
#include <set>

#include "engine/base/error.h"
#include "engine/game/symmetry.h"

namespace kinrow {
namespace {

/// All are their own inverse but the two quarter turns.
int inverseOf(int symmetry) {
  return symmetry == 5 || symmetry == 6 ? 11 - symmetry : symmetry;
}

}  // namespace

CanonicalForm::CanonicalForm(const Position& position) : game_(position.game()) {
  std::array<std::vector<Cell>, 2> stones;
  for (int row = 0; row < game_.height(); ++row) {
    for (int column = 0; column < game_.width(); ++column) {
      const Stone stone = position.at({column, row});
      if (stone != Stone::kNone) stones[stone == Stone::kX ? kX : kO].push_back({column, row});
    }
  }
  std::string key;
  std::vector<Cell> image;
  for (int symmetry = 0; symmetry < symmetryCount(game_); ++symmetry) {
    key.clear();
    for (const Side side : {kX, kO}) {
      image = stones[side];
      for (Cell& cell : image) cell = transform(game_, symmetry, cell);
      std::ranges::sort(image);
      for (const Cell cell : image) {
        key += static_cast<char>(cell.column);
        key += static_cast<char>(cell.row);
      }
      key += side == kX ? kSeparator : static_cast<char>(position.toMove() + 2 * position.passes());
    }
    if (symmetry == 0 || key < key_) {
      key_ = key;
      symmetries_.clear();
    }
    if (key == key_) symmetries_.push_back(symmetry);
  }
}

Cell CanonicalForm::toImage(Cell move) const {
  if (move == kPass) return move;
  Cell least = transform(game_, symmetries_.front(), move);
  for (const int symmetry : symmetries_) {
    const Cell cell = transform(game_, symmetry, move);
    if (game_.indexOf(cell) < game_.indexOf(least)) least = cell;
  }
  return least;
}

std::vector<Cell> CanonicalForm::toImage(std::vector<Cell> line) const {
  for (Cell& move : line) {
    if (move != kPass) move = transform(game_, symmetries_.front(), move);
  }
  return line;
}

Cell CanonicalForm::fromImage(Cell move) const {
  return move == kPass ? move : transform(game_, inverseOf(symmetries_.front()), move);
}

std::vector<Cell> CanonicalForm::twinsOf(Cell move) const {
  if (move == kPass) return {};
  std::set<Cell> twins;
  for (const int symmetry : symmetries_) twins.insert(fromImage(transform(game_, symmetry, move)));
  twins.erase(move);
  return {twins.begin(), twins.end()};
}

Position positionOfKey(const Game& game, std::string_view key) {
  constexpr int kStates = 6;
  const size_t separator = key.find(CanonicalForm::kSeparator);
  const int state = key.empty() ? kStates : static_cast<uint8_t>(key.back());
  if (state >= kStates || separator >= key.size() || separator % 2 != 0 || key.size() % 2 != 0) {
    throw Error("a stored position is damaged");
  }
  Position position(game);
  for (size_t at = 0; at + 2 < key.size(); at += 2) {
    if (at == separator && ++at + 1 == key.size()) break;
    position.put({static_cast<uint8_t>(key[at]), static_cast<uint8_t>(key[at + 1])},
                 at < separator ? Stone::kX : Stone::kO);
  }
  position.setToMove(state % 2 == 0 ? kX : kO);
  position.setPasses(state / 2);
  return position;
}

std::vector<Cell> withoutTwins(const Position& position, std::vector<Cell> moves) {
  const CanonicalForm form(position);
  std::set<Cell> seen;
  std::erase_if(moves, [&](Cell move) { return !seen.insert(form.toImage(move)).second; });
  return moves;
}

std::vector<Predecessor> predecessorsOf(const Position& position) {
  std::vector<Predecessor> predecessors;
  const auto add = [&](Cell move) {
    predecessors.push_back({position, move});
    predecessors.back().position.takeBack(move);
  };
  if (position.passes() > 0) {
    add(kPass);
    return predecessors;
  }
  const Game& game = position.game();
  for (int index = 0; index < game.cellCount(); ++index) {
    const Cell cell = game.cellAt(index);
    const Cell above = cell + Cell{0, 1};
    const bool isBuried = game.hasGravity() && game.contains(above) && !position.isEmpty(above);
    if (position.holds(cell, opponent(position.toMove())) && !isBuried) add(cell);
  }
  return predecessors;
}

}  // namespace kinrow
