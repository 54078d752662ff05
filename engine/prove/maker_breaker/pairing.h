#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/base/fixed_vector.h"
#include "engine/prove/maker_breaker/cell_bits.h"

namespace kinrow {

/// Looks for disjoint pairs of empty cells such that every window holds a pair. The defender then
/// answers each cell with its partner, and no window is ever filled.
///
/// Neighbouring windows of a line form a group that shares one pair. Given the groups, this is a
/// matching: two cells for each. When the matching fails, it names a set of groups with too few
/// cells between them, and the search cuts one of those in two, so that it can reach other cells.
template <class Word>
class PairingSearch {
 public:
  /// False proves nothing: the search gives up after a few dead ends.
  bool find(std::span<const Word> windows);

  /// Changes the pairing that was found to use as few of these cells as its groups allow.
  void avoid(Word cells);

  Word pairedCells() const { return matching_.taken; }
  std::vector<Word> pairs() const;

  /// Whether the pairs that were found are disjoint, and every window holds one.
  bool isSound() const;

 private:
  static constexpr int kMostDeadEnds = 4;
  static constexpr int kMostCuts = 64;
  static constexpr int kMostGroups = kBitsIn<Word> / 2;

  struct Group {
    /// The cells that all its windows share, and those that it has taken.
    Word common;
    Word held;
    uint16_t first;
    uint16_t last;
  };

  struct Matching {
    FixedVector<Group, kMostGroups> groups;
    std::array<uint8_t, kBitsIn<Word>> owners;
    Word taken;
  };

  /// Cuts a group before one of its windows.
  struct Cut {
    int rating;
    uint16_t group;
    uint16_t window;
  };
  using Cuts = FixedVector<Cut, kMostCuts>;

  bool complete(int spareCells);
  bool tryCuts(Cuts& cuts, int spareCells);
  void addCuts(int group, Word crowded, Cuts& cuts) const;
  void apply(Cut cut);
  bool takeCell(int group, Word free, Word& seen);
  Word commonTo(int first, int last) const;

  std::span<const Word> windows_;
  Matching matching_;
  int deadEndsLeft_ = 0;
};

}  // namespace kinrow
