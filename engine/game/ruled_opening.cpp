#include "engine/game/ruled_opening.h"

#include <algorithm>
#include <set>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/game/referee.h"
#include "engine/game/symmetry.h"

namespace kinrow {
namespace {

/// By OpeningAction::Kind.
constexpr std::array<std::string_view, 7> kActionWords{"",       "stay",   "swap",   "more",
                                                       "count=", "offer=", "preset="};

/// One of the eight symmetries, about the cell a1.
Cell turned(int symmetry, Cell cell) {
  if ((symmetry & 1) != 0) cell.column = -cell.column;
  if ((symmetry & 2) != 0) cell.row = -cell.row;
  return (symmetry & 4) != 0 ? Cell{cell.row, cell.column} : cell;
}

/// Each symmetry of the stones' pattern, with the shift that brings the stones back into place.
std::vector<std::pair<int, Cell>> patternSymmetries(const Position& position) {
  std::vector<Cell> stones;
  for (int index = 0; index < position.game().cellCount(); ++index) {
    const Cell cell = position.game().cellAt(index);
    if (!position.isEmpty(cell)) stones.push_back(cell);
  }
  std::vector<std::pair<int, Cell>> symmetries;
  for (int symmetry = 0; symmetry < kMaxSymmetries; ++symmetry) {
    for (const Cell target : stones) {
      const Cell shift = target - turned(symmetry, stones.front());
      const auto isKept = [&](Cell cell) {
        return position.holds(turned(symmetry, cell) + shift, position.holds(cell, kX) ? kX : kO);
      };
      if (std::ranges::all_of(stones, isKept)) symmetries.emplace_back(symmetry, shift);
    }
  }
  return symmetries;
}

std::string squareOfReach(int reach) {
  const std::string side = std::to_string(2 * reach + 1);
  return "the central " + side + "x" + side;
}

}  // namespace

OpeningAction OpeningAction::parse(std::string_view word, const Game& game) {
  OpeningAction action{kStone};
  for (size_t kind = kStay; kind < kActionWords.size(); ++kind) {
    const std::string_view name = kActionWords[kind];
    if (!startsWithIgnoringCase(word, name) || (!name.ends_with('=') && word.size() > name.size()))
      continue;
    action.kind = static_cast<Kind>(kind);
    word.remove_prefix(name.size());
    break;
  }
  if (action.kind == kCount) {
    action.count = static_cast<int>(parseInteger("the count", word, 1, kMaxCells));
    return action;
  }
  for (const std::string_view move : splitMoves(word, game))
    action.cells.push_back(parseMove(move, Position(game)));
  if (action.kind == kStone && action.cells.size() != 1)
    throw Error(quote(word) + " is not one step");
  return action;
}

std::string OpeningAction::text() const {
  std::string list = kind == kCount ? std::to_string(count) : toString(cells);
  std::ranges::replace(list, ' ', ',');
  return std::string(kActionWords[kind]) + list;
}

RuledOpening::RuledOpening(OpeningRule rule, const Game& game)
    : rule_(rule), position_(game), steps_(stepsOf(rule)) {
  requireRuleFits(rule, game);
}

std::vector<Cell> RuledOpening::allowedCells() const {
  if (isDone() || step().kind == OpeningStep::kSwap || step().kind == OpeningStep::kCount)
    return {};
  if (step().kind == OpeningStep::kPick) return offers_;
  std::vector<Cell> cells = position_.openCells();
  std::erase_if(cells, [&](Cell cell) { return !step().allows(cell, game()); });
  return cells;
}

std::string RuledOpening::describeStep() const {
  const OpeningStep& next = step();
  if (next.kind == OpeningStep::kPick) return "keep one of " + toString(offers_);
  if (next.kind == OpeningStep::kCount)
    return "name how many fifth moves Black must offer, 1 to " + std::to_string(next.most);
  if (next.kind == OpeningStep::kOffer) {
    return count_ == 1
               ? "offer 1 fifth move"
               : "offer " + std::to_string(count_) + " fifth moves, no two of them symmetric";
  }
  if (next.kind == OpeningStep::kSwap) {
    if (next.otherCount == 0) return "swap or stay";
    return rule_ == OpeningRule::kSwap2 ? "swap, stay, or more to place two more stones"
                                        : "swap, stay, or more to offer ten fifth moves";
  }
  const std::string order = "place stone " + std::to_string(stones_.size() + 1);
  if (next.most == 0) return order + " on " + toString(centreOf(game()));
  if (next.least > 0) return order + " outside " + squareOfReach(next.least - 1);
  return next.most < kMaxBoardSide ? order + " within " + squareOfReach(next.most) : order;
}

void RuledOpening::play(const OpeningAction& action) {
  RuledOpening next = *this;
  next.apply(action);
  next.actions_.push_back(action);
  *this = std::move(next);
}

void RuledOpening::apply(const OpeningAction& action) {
  if (isDone()) throw Error(quote(action.text()) + " comes after the opening");
  if (action.kind == OpeningAction::kPreset && actions_.empty()) return preset(action.cells);
  const OpeningStep& next = step();
  const bool takesCell = next.kind == OpeningStep::kStone || next.kind == OpeningStep::kPick;
  if (action.kind == OpeningAction::kStone && takesCell) {
    placeStone(action.cells.at(0));
  } else if (action.kind == OpeningAction::kOffer && next.kind == OpeningStep::kOffer &&
             std::ssize(action.cells) == count_) {
    offer(action.cells);
  } else if (action.kind == OpeningAction::kCount && next.kind == OpeningStep::kCount &&
             action.count >= next.least && action.count <= next.most) {
    count_ = action.count;
  } else if (action.kind == OpeningAction::kSwap && next.kind == OpeningStep::kSwap) {
    swaps_.push_back(stones_.size());
  } else if (action.kind == OpeningAction::kMore && next.otherCount > 0) {
    steps_ = {next.otherSteps, next.otherCount};
    if (step().kind == OpeningStep::kOffer) count_ = step().most;
    return;
  } else if (action.kind != OpeningAction::kStay || next.kind != OpeningStep::kSwap) {
    throw Error("the step is to " + describeStep() + ", not " + quote(action.text()));
  }
  steps_ = steps_.subspan(1);
}

void RuledOpening::placeStone(Cell cell) {
  if (cell != kPass && !position_.isEmpty(cell)) position_.place(cell);
  if (std::ranges::count(allowedCells(), cell) == 0) {
    throw Error("the step is to " + describeStep() + ", not " + quote(toString(cell)));
  }
  position_.place(cell);
  stones_.push_back(cell);
}

void RuledOpening::preset(const std::vector<Cell>& stones) {
  for (const Cell cell : stones) {
    while (!isDone() && step().kind != OpeningStep::kStone && step().kind != OpeningStep::kPick)
      steps_ = steps_.subspan(1);
    if (!isDone() && step().kind == OpeningStep::kStone) {
      placeStone(cell);
    } else if (referee::play(position_, cell) == Result::kOngoing) {
      stones_.push_back(cell);
    } else {
      throw Error(toString(cell) + " ends the game");
    }
    if (!isDone()) steps_ = steps_.subspan(1);
  }
}

void RuledOpening::offer(const std::vector<Cell>& cells) {
  for (const Cell cell : cells) {
    if (!position_.isEmpty(cell)) throw Error(toString(cell) + " is no empty cell");
  }
  const std::vector<Cell> distinct = withoutSymmetricOffers(position_, cells);
  if (distinct != cells) {
    throw Error(toString(*std::ranges::mismatch(cells, distinct).in1) +
                " repeats an earlier offer, or is symmetric to it");
  }
  offers_ = cells;
}

std::string_view RuledOpening::playAll(std::string_view words) {
  for (words = trim(words); !words.empty() && !isDone();) {
    const std::string_view word = words.substr(0, words.find_first_of(kBlanks));
    try {
      play(OpeningAction::parse(word, game()));
    } catch (const Error& error) {
      throw Error("step " + std::to_string(actions_.size() + 1) + ": " + error.what());
    }
    words = trim(words.substr(word.size()));
  }
  return words;
}

std::string RuledOpening::text() const {
  std::string words;
  for (const OpeningAction& action : actions_)
    words.append(words.empty() ? "" : " ") += action.text();
  return words;
}

std::vector<Cell> withoutSymmetricOffers(const Position& position, const std::vector<Cell>& cells) {
  const std::vector<std::pair<int, Cell>> symmetries = patternSymmetries(position);
  std::vector<Cell> distinct;
  std::set<Cell> taken;
  for (const Cell cell : cells) {
    if (!taken.insert(cell).second) continue;
    distinct.push_back(cell);
    for (const auto& [symmetry, shift] : symmetries) taken.insert(turned(symmetry, cell) + shift);
  }
  return distinct;
}

}  // namespace kinrow
