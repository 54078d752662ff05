#pragma once

#include <optional>
#include <string_view>

#include "engine/game/game.h"

namespace kinrow::records {

/// Works out the game from the cells, for move lists that name none.
class GameGuess {
 public:
  void see(std::string_view moves);
  Game game() const;

 private:
  std::optional<Cell> first_;
  Cell farthest_;
};

/// The game that a spec, a name such as "Renju" or a Gomocup rule number means, if any.
std::optional<Game> gameOfRule(std::string_view rule);

/// Whether one of its words is an opening rule that only Renju has, such as Yamaguchi.
bool namesRenjuOpeningRule(std::string_view text);

}  // namespace kinrow::records
