#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/game/position.h"

namespace kinrow {

/// The least of a position's reflections and rotations, which all of them share. Yixin's databases
/// choose the same image.
class CanonicalForm {
 public:
  explicit CanonicalForm(const Position& position);

  /// A column and a row byte for each of x's stones in order, kSeparator, the same for o, and a
  /// byte for the side to move and the passes. Stored files hold it.
  const std::string& key() const { return key_; }
  static constexpr char kSeparator = '\xff';

  /// Where a move lies in that image. Twins give the same cell.
  Cell toImage(Cell move) const;

  /// A line is turned as a whole.
  std::vector<Cell> toImage(std::vector<Cell> line) const;

  /// The inverse, for one of the twins.
  Cell fromImage(Cell move) const;

  /// The other moves that lead to the same position as this one, mirrored or rotated.
  std::vector<Cell> twinsOf(Cell move) const;

 private:
  Game game_;
  std::string key_;

  /// Each turns the position into the image.
  std::vector<int> symmetries_;
};

/// The image that has this key. Throws Error if there is none.
Position positionOfKey(const Game& game, std::string_view key);

/// The moves, less each that is a twin of an earlier one.
std::vector<Cell> withoutTwins(const Position& position, std::vector<Cell> moves);

/// A position that one move may have come from, unless a side had already won there.
struct Predecessor {
  Position position;
  Cell move;
};

std::vector<Predecessor> predecessorsOf(const Position& position);

}  // namespace kinrow
