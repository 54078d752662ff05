#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/board/game_state.h"
#include "engine/engine.h"
#include "engine/prove/book.h"

namespace kinrow {

/// A book while it is being made.
class BookMaker {
 public:
  /// Throws Error unless the game has gravity and packs into 128 bits.
  explicit BookMaker(const Game& game);

  /// Throws Error if there are too many positions of up to this many stones.
  void requireWithinLimit(int stones) const;

  /// Throws Error, with `name`, for a book of another game or one that contradicts what is here.
  void merge(const Book& book, std::string_view name);

  /// Every position of this many stones in a game that is going on, once for each mirror pair, as
  /// the columns that lead to it. Neighbours are alike, so each solve helps the next.
  std::vector<std::string> positionsWith(int stones) const;
  GameState stateAfter(std::string_view columns) const;

  bool has(const Position& position) const { return scores_.contains(Book::keyOf(position)); }
  void add(const Position& position, int score);

  /// Those of `positionsWith` that have no score yet, from the runs of neighbours that are wanted.
  std::vector<std::string> missingWith(int stones,
                                       const std::function<bool(size_t run)>& isWanted) const;

  /// Adds each position that is solved within the limits, until they cancel the work. Returns how
  /// many are left.
  size_t solve(const std::vector<std::string>& positions, Engine& engine, Limits limits,
               const std::function<void(size_t done)>& onProgress);

  /// Adds each position of fewer stones whose moves all have scores.
  void deriveBelow(int stones);

  size_t size() const { return scores_.size(); }
  std::string encode() const;

 private:
  void collect(GameState& state, int stones, std::set<Uint128>& seen,
               std::vector<std::string>& found) const;
  std::optional<int> scoreFromMoves(GameState state) const;

  Game game_;
  std::map<Uint128, int> scores_;
  int mostStones_ = 0;
};

}  // namespace kinrow
