#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/ruled_opening.h"
#include "engine/records/record_reader.h"

namespace kinrow::match {

constexpr size_t kMaxOpenings = 1'000'000;

/// Where a game starts. It is kept small, because a file may hold a million.
struct Opening {
  /// The set-up board; empty for the empty board.
  std::string fen;
  std::vector<Cell> moves;

  Position start(const Game& game) const;

  /// With its moves as the first stones. Throws Error if the rule does not allow them.
  RuledOpening under(OpeningRule rule, const Game& game) const;
};

using Pairs = records::ReadSettings::Pairs;

/// Reads any form of position, or pairs of numbers such as Piskvork's `0,0, 1,-2`. Throws Error if
/// a move is illegal, the game is already over, or the pairs have two readings.
Opening parseOpening(std::string_view text, const Game& game, Pairs pairs = Pairs::kUnknown);

/// An opening a line; `#` starts a comment. Throws an Error that names the line, also for an
/// opening that `vet` refuses by throwing.
std::vector<Opening> readOpenings(const std::string& path, const Game& game, Pairs pairs,
                                  const std::function<void(const Opening&)>& vet);

}  // namespace kinrow::match
