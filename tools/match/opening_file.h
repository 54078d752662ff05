#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/position.h"

namespace kinrow::match {

constexpr size_t kMaxOpenings = 1'000'000;

/// Where a game starts. It is kept small, because a file may hold a million.
struct Opening {
  /// The set-up board; empty for the empty board.
  std::string fen;
  std::vector<Cell> moves;

  Position start(const Game& game) const;
};

/// Reads any form of position, or Piskvork's offsets from the centre, such as `0,0, 1,-2`.
/// Throws Error if a move is illegal or the game is already over.
Opening parseOpening(std::string_view text, const Game& game);

/// An opening a line; `#` starts a comment. Throws an Error that names the line, also for an
/// opening that `vet` refuses by throwing.
std::vector<Opening> readOpenings(const std::string& path, const Game& game,
                                  const std::function<void(const Opening&)>& vet);

}  // namespace kinrow::match
