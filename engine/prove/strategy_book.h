#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/sealed_file.h"
#include "engine/game/position.h"

namespace kinrow {

/// The top of a proof that x wins from the empty board: his moves wherever the rest of the proof is
/// large. docs/proofs.md gives the format.
class StrategyBook {
 public:
  static constexpr SealedFormat kFormat{"KINSTRAT", 1, "book", 64 << 20};

  /// The book of as many moves as fit in `mostBytes`. Throws Error, with `name`, unless the bytes
  /// are the certificate of such a win without gravity.
  static std::string fromCertificate(std::string_view bytes, std::string_view name,
                                     size_t mostBytes);

  /// Throws Error, with `name`, unless the bytes are a whole book.
  StrategyBook(std::string_view bytes, std::string_view name);

  const Game& game() const { return game_; }

  struct Win {
    /// x's move, or the reply against which the proof is largest, if the book has one.
    std::optional<Cell> move;

    /// The longest game.
    int plies;
  };

  /// Finds the position by any order of its stones, and in any reflection or rotation.
  std::optional<Win> find(const Position& position) const;

 private:
  std::optional<Win> follow(size_t entry, int symmetry, const Position& goal,
                            Position& reached) const;

  Game game_;
  int mostStones_ = 0;
  size_t root_ = 0;
  std::string entries_;
};

}  // namespace kinrow
