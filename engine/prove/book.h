#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/bits.h"
#include "engine/game/position.h"
#include "engine/prove/strategy_book.h"

namespace kinrow {

/// An opening book: under gravity the exact scores of early positions, whose format is in
/// docs/connect4.md, and otherwise a winning strategy.
class Book {
 public:
  static constexpr std::string_view kMagic = "KINROWBK";

  struct Entry {
    Uint128 key;
    int score;
  };

  /// The same for a position and its mirror image. The board must pack into 128 bits.
  static Uint128 keyOf(const Position& position);

  /// The bytes of a book file.
  static std::string encode(const Game& game, std::vector<Entry> entries, int mostStones);

  /// The book that is built into the program for this game, or null.
  static const Book* embeddedFor(const Game& game);

  /// Throws Error, naming the file, if it cannot be read or is damaged.
  static Book load(const std::string& path);

  /// Throws Error, with `name`, unless the bytes are a whole book.
  Book(std::string_view bytes, std::string_view name);

  const Game& game() const { return game_; }

  /// Throws Error, with `name`, if the book is for another game.
  void requireGame(const Game& wanted, std::string_view name) const;

  /// Only without gravity, and then there are no entries.
  const std::optional<StrategyBook>& strategy() const { return strategy_; }

  /// No entry has more stones than this.
  int mostStones() const { return mostStones_; }
  size_t size() const;
  Entry entry(size_t index) const;
  std::optional<int> find(Uint128 key) const;

 private:
  std::string entries_;
  Game game_;
  int mostStones_ = -1;
  std::optional<StrategyBook> strategy_;
};

}  // namespace kinrow
