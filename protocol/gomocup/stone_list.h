#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/game_state.h"

namespace kinrow::protocol {

/// A Gomocup board's size, and how its cells are written: from 0,0 at the top left.
struct Grid {
  static constexpr int kMinSide = 5;

  int width = 0;
  int height = 0;

  /// Yixin-Board writes the row first.
  bool rowFirst = false;

  /// Reads "7,8". Throws Error for other text or a cell off the board.
  Cell parse(std::string_view text) const;

  /// The same, or "-1,-1" for a pass.
  Cell parseMove(std::string_view text) const;

  /// The cell's two numbers, in the order they are written.
  std::array<int, 2> numbersOf(Cell cell) const;

  /// "7,8", and "7,8 8,8".
  std::string format(Cell cell) const;
  std::string format(std::span<const Cell> cells) const;
};

enum class Owner : uint8_t { kEngine, kOpponent };

constexpr Owner otherOwner(Owner owner) {
  return owner == Owner::kEngine ? Owner::kOpponent : Owner::kEngine;
}

/// The stones as Gomocup describes them: by owner, not by colour. They become a position only when
/// a move is wanted, because the rule may arrive after them.
class StoneList {
 public:
  /// Reads the `x,y,owner` lines of a BOARD block. Throws Error.
  static StoneList parse(const std::vector<std::string>& lines, const Grid& grid);

  /// The stones of a game in which the cells were played in turn. Throws Error.
  static StoneList alternating(const std::vector<Cell>& cells, Owner first, const Grid& grid);

  /// These two throw Error, changing nothing, if the cell is occupied or empty respectively.
  void add(Cell cell, Owner owner, const Grid& grid);
  void remove(Cell cell, const Grid& grid);

  bool hasPass() const;
  std::optional<Owner> lastOwner() const;
  void swapOwners();

  /// Throws Error for a pass outside Renju.
  void requirePassesFit(const Game& game) const;

  /// The position with the engine to move. Throws Error if both sides have a line, or for a pass
  /// outside Renju.
  GameState toState(const Game& game) const;

 private:
  struct OwnedStone {
    Cell cell;
    Owner owner;
  };

  Side engineSide() const;

  std::vector<OwnedStone> stones_;
};

}  // namespace kinrow::protocol
