#include "protocol/gomocup/stone_list.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow::protocol {

Cell Grid::parse(std::string_view text) const {
  const std::vector<std::string_view> fields = splitFields(text, ',');
  const std::optional<int64_t> first = toInteger(trim(fields.front()));
  const std::optional<int64_t> second = toInteger(trim(fields.back()));
  if (fields.size() != 2 || !first || !second) {
    throw Error("a cell is written as in 7,8, not " + quote(text));
  }
  const int64_t column = rowFirst ? *second : *first;
  const int64_t fromTop = rowFirst ? *first : *second;
  if (column < 0 || column >= width || fromTop < 0 || fromTop >= height) {
    throw Error(fmt::format("{},{} is off the {}x{} board", *first, *second, width, height));
  }
  return {static_cast<int>(column), height - 1 - static_cast<int>(fromTop)};
}

Cell Grid::parseMove(std::string_view text) const {
  return splitWords(text, ", \t") == std::vector<std::string_view>{"-1", "-1"} ? kPass
                                                                               : parse(text);
}

std::array<int, 2> Grid::numbersOf(Cell cell) const {
  if (cell == kPass) return {-1, -1};
  const int fromTop = height - 1 - cell.row;
  return rowFirst ? std::array{fromTop, cell.column} : std::array{cell.column, fromTop};
}

std::string Grid::format(Cell cell) const {
  const auto [first, second] = numbersOf(cell);
  return fmt::format("{},{}", first, second);
}

std::string Grid::format(std::span<const Cell> cells) const {
  std::string text;
  for (const Cell cell : cells) text.append(text.empty() ? "" : " ") += format(cell);
  return text;
}

StoneList StoneList::parse(const std::vector<std::string>& lines, const Grid& grid) {
  StoneList list;
  for (const std::string_view line : lines) {
    const size_t comma = line.rfind(',');
    const std::string_view field = trim(line.substr(comma + 1));
    if (std::ranges::count(line, ',') != 2 || (field != "1" && field != "2" && field != "3")) {
      throw Error("a stone is written as in 7,8,1 or 7,8,2, not " + quote(line));
    }
    if (field == "3") throw Error("the continuous game, with its dead cells, is not supported");
    const Owner owner = field == "1" ? Owner::kEngine : Owner::kOpponent;
    list.add(grid.parseMove(line.substr(0, comma)), owner, grid);
  }
  return list;
}

StoneList StoneList::alternating(const std::vector<Cell>& cells, Owner first, const Grid& grid) {
  StoneList list;
  for (const Cell cell : cells) {
    list.add(cell, list.stones_.size() % 2 == 0 ? first : otherOwner(first), grid);
  }
  return list;
}

void StoneList::add(Cell cell, Owner owner, const Grid& grid) {
  if (cell != kPass && std::ranges::count(stones_, cell, &OwnedStone::cell) > 0) {
    throw Error(grid.format(cell) + " is occupied");
  }
  stones_.push_back({cell, owner});
}

void StoneList::remove(Cell cell, const Grid& grid) {
  const auto latest = std::ranges::find(stones_.rbegin(), stones_.rend(), cell, &OwnedStone::cell);
  if (latest == stones_.rend()) throw Error(grid.format(cell) + " is empty");
  stones_.erase(latest.base() - 1);
}

bool StoneList::hasPass() const {
  return std::ranges::count(stones_, kPass, &OwnedStone::cell) > 0;
}

std::optional<Owner> StoneList::lastOwner() const {
  return stones_.empty() ? std::nullopt : std::optional(stones_.back().owner);
}

void StoneList::swapOwners() {
  for (OwnedStone& stone : stones_) stone.owner = otherOwner(stone.owner);
}

Side StoneList::engineSide() const {
  const auto own = std::ranges::count(stones_, Owner::kEngine, &OwnedStone::owner);
  const auto opposing = std::ssize(stones_) - own;
  if (own == opposing) return kX;
  if (own + 1 == opposing) return kO;
  // Colour matters only in Renju, where the first stone is promised to be black.
  return stones_.front().owner == Owner::kEngine ? kX : kO;
}

void StoneList::requirePassesFit(const Game& game) const {
  if (hasPass() && !game.isRenju()) throw Error("-1,-1 is a pass, which only Renju has");
}

GameState StoneList::toState(const Game& game) const {
  const Side engine = engineSide();
  Position position(game);
  requirePassesFit(game);
  for (const auto& [cell, owner] : stones_) {
    if (cell != kPass)
      position.put(cell, stoneOf(owner == Owner::kEngine ? engine : opponent(engine)));
    position.setPasses(cell == kPass ? position.passes() + 1 : 0);
  }
  position.setToMove(engine);
  return GameState(position);
}

}  // namespace kinrow::protocol
