#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/base/assertion.h"
#include "engine/game/position.h"
#include "engine/game/symmetry.h"
#include "engine/prove/maker_breaker/cell_bits.h"

namespace kinrow {

/// The attacker wants a win; the defender is content with a draw.
enum Role : uint8_t { kAttacker, kDefender };

/// A small board as the windows that each side may still fill, in order along each line. A window
/// is K cells in a row, and is kept as its gaps: those of them that are empty.
template <class Word>
class WindowBoard {
 public:
  using Windows = std::span<const Word>;
  using Stones = std::array<Word, 2>;

  explicit WindowBoard(const Game& game);

  /// Unless any run wins, the defender gets no windows: he may only block.
  void reset(const Position& position, Side attacker);
  void play(int cell, Role role);
  void undo() {
    KINROW_ASSERT(ply_ > 0);
    --ply_;
  }

  const Game& game() const { return game_; }
  Windows windows(Role role) const { return plies_[ply_].windows[role]; }
  Word empty() const { return all_ & ~(stones(0)[kAttacker] | stones(0)[kDefender]); }

  /// Both roles' stones after a symmetry.
  const Stones& stones(int symmetry) const { return plies_[ply_].images[symmetry]; }

  /// The symmetry that gives the least `stones`, which is the same for all images of a position.
  int canonicalSymmetry() const;
  Word transformed(Word cells, int symmetry) const;
  Word restored(Word cells, int symmetry) const;

  /// The cells on which the role fills a window.
  Word winningCells(Role role) const;

  /// The cells of the role's windows.
  Word liveCells(Role role) const;

  /// The cells that lie in none of the role's windows but those through `cell`.
  Word dominatedBy(int cell, Role role) const;

 private:
  struct Ply {
    std::array<Stones, kMaxSymmetries> images;
    std::array<Windows, 2> windows;
  };

  Word* storageOf(int ply, Role role) {
    return storage_.data() + (2 * ply + role) * allWindows_.size();
  }
  void addStone(Ply& ply, int cell, Role role) const;

  /// Whether the role's windows equal a recomputation from the stones.
  bool hasTrueWindows(Role role) const;

  Game game_;
  int symmetries_;
  Word all_;
  std::vector<Word> allWindows_;
  std::array<std::array<uint8_t, kBitsIn<Word>>, kMaxSymmetries> images_{};

  int ply_ = 0;
  std::vector<Ply> plies_;
  std::vector<Word> storage_;
};

}  // namespace kinrow
