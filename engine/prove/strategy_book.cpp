#include "engine/prove/strategy_book.h"

#include "engine/prove/certificate/numbers.h"
#include "engine/prove/certificate/symmetries.h"

namespace kinrow {
namespace {

/// A reply, and x's answer: an entry this far back, or at distance 0 just a move.
struct BookLink {
  Cell reply;
  int symmetry;
  size_t distance;
  Cell move;
};

Cell readBookCell(NumberReader& reader, const Game& game) {
  const int index = reader.byte() + (game.cellCount() > 256 ? reader.byte() << 8 : 0);
  if (index >= game.cellCount()) throw Error("a cell is off the board");
  return game.cellAt(index);
}

BookLink readBookLink(NumberReader& reader, const Game& game, size_t entry) {
  const Cell reply = readBookCell(reader, game);
  const size_t way = reader.below((entry + 1) * kMaxSymmetries);
  return {reply, static_cast<int>(way % kMaxSymmetries) % symmetryCount(game), way / kMaxSymmetries,
          way < kMaxSymmetries ? readBookCell(reader, game) : Cell{}};
}

}  // namespace

StrategyBook::StrategyBook(std::string_view bytes, std::string_view name) {
  NumberReader reader(kFormat.open(bytes, name));
  try {
    game_ = Game::parse(reader.text());
    if (game_.hasGravity()) throw Error("its game has gravity");
    mostStones_ = reader.upTo(2 * kMaxCells);
    entries_ = reader.text();
    root_ = reader.below(entries_.size());
  } catch (const Error& error) {
    kFormat.refuse(name, error.what());
  }
}

std::optional<StrategyBook::Win> StrategyBook::find(const Position& position) const {
  const bool isInTurn = position.toMove() == Side(position.stoneCount() % 2);
  if (!isInTurn || position.passes() > 0 || position.stoneCount() >= mostStones_)
    return std::nullopt;
  for (int symmetry = 0; symmetry < symmetryCount(game_); ++symmetry) {
    Position reached(game_);
    if (const std::optional<Win> win = follow(root_, symmetry, position, reached)) return win;
  }
  return std::nullopt;
}

/// Plays on from `reached`, where x is to move, with the goal's stones alone. `symmetry` turns the
/// goal's cells into the entry's.
std::optional<StrategyBook::Win> StrategyBook::follow(size_t entry, int symmetry,
                                                      const Position& goal,
                                                      Position& reached) const {
  const auto ours = [&](Cell cell, int turn) {
    return transform(game_, inverseSymmetry(turn), cell);
  };
  const auto fits = [&](Cell cell, Side side) {
    return goal.holds(cell, side) && reached.isEmpty(cell);
  };
  const auto winBy = [&](std::optional<Cell> move) -> std::optional<Win> {
    if (move && !goal.isEmpty(*move)) return std::nullopt;
    return Win{move, mostStones_ - goal.stoneCount()};
  };
  const int stonesLeft = goal.stoneCount() - reached.stoneCount();

  NumberReader reader(std::string_view(entries_).substr(entry));
  const Cell move = ours(readBookCell(reader, game_), symmetry);
  if (stonesLeft == 0) return winBy(move);
  if (!fits(move, kX)) return std::nullopt;
  const int header = reader.upTo((kMaxCells + 1) * kMaxSymmetries);
  symmetry = composeSymmetries(symmetry, header % kMaxSymmetries % symmetryCount(game_));
  if (stonesLeft == 1 && header < kMaxSymmetries) return winBy(std::nullopt);

  std::optional<Win> found;
  reached.place(move);
  for (int left = header / kMaxSymmetries; left > 0 && !found; --left) {
    const BookLink link = readBookLink(reader, game_, entry);
    const Cell reply = ours(link.reply, symmetry);
    if (stonesLeft == 1) found = winBy(reply);
    if (stonesLeft == 1 || !fits(reply, kO)) continue;
    const int next = composeSymmetries(symmetry, link.symmetry);
    reached.place(reply);
    if (link.distance > 0) {
      found = follow(entry - link.distance, next, goal, reached);
    } else if (stonesLeft == 2) {
      found = winBy(ours(link.move, next));
    } else if (stonesLeft == 3 && fits(ours(link.move, next), kX)) {
      found = winBy(std::nullopt);
    }
    reached.takeBack(reply);
  }
  reached.takeBack(move);
  return found;
}

}  // namespace kinrow
