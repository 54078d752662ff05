#pragma once

#include <array>
#include <cstdint>

#include "engine/base/instruction_set.h"
#include "engine/board/drop_geometry.h"

namespace kinrow {

/// The widest board, rounded up to whole vectors.
constexpr int kColumnLanes = 32;

/// One word for each column, laid out so that neighbouring columns load as one vector.
template <class Word>
struct ColumnWords {
  static constexpr int kParts = sizeof(Word) / sizeof(uint64_t);

  Word operator[](int column) const {
    if constexpr (kParts == 2) return joinHalves(parts[1][column], parts[0][column]);
    return parts[0][column];
  }
  void set(int column, Word word) {
    parts[0][column] = lowHalf(word);
    if constexpr (kParts == 2) parts[1][column] = highHalf(word);
  }

  alignas(64) std::array<std::array<uint64_t, kColumnLanes>, kParts> parts;
};

/// A position in which the side to move cannot win at once.
template <class Word>
struct DropNode {
  Word mine;
  Word occupied;

  /// The empty cells that would complete a line for the opponent.
  Word theirThreats;

  /// The moves after which the opponent cannot win at once.
  Word safeMoves;
  int empties;
};

/// The low bits of a move's promise, which hold its column.
constexpr int kColumnBits = 5;

/// What can be seen of each move without searching it. Only columns with a safe move are valid.
template <class Word>
struct Children {
  /// The child's theirThreats and safeMoves.
  ColumnWords<Word> threats;
  ColumnWords<Word> safeReplies;

  /// Higher is more promising.
  alignas(64) std::array<uint64_t, kColumnLanes> promise;

  /// A score that the move is sure of.
  alignas(64) std::array<int64_t, kColumnLanes> floor;

  /// One bit for each column that has a safe move, and for each whose floor reaches the threshold.
  /// The analysis ends at the first of the latter, and leaves all but its floor unset.
  uint32_t safeColumns;
  uint32_t sufficientColumns;
};

/// Analyses all the children of a node at once, one in each vector lane.
template <class Word>
struct ChildAnalyser {
  ChildAnalyser(const Game& game, InstructionSet instructions);

  void analyse(const DropNode<Word>& node, int threshold, Children<Word>& children) const {
    kernel(*this, node, threshold, children);
  }

  /// The empty cells that would complete a line of these stones.
  Word threats(Word stones, Word occupied) const;

  DropGeometry<Word> geometry;
  ColumnWords<Word> columnCells{};

  /// Each column's promise before its threats are counted.
  alignas(64) std::array<uint64_t, kColumnLanes> basePromise{};

  void (*kernel)(const ChildAnalyser&, const DropNode<Word>&, int, Children<Word>&);
};

/// The moves that do not let the opponent win at once: the block, if there is one thing to block,
/// and never the cell under a threat.
template <class Word>
Word safeMovesAgainst(Word threats, Word playable) {
  const Word blocks = threats & playable;
  if (hasSeveralBits(blocks)) return 0;
  return (blocks != 0 ? blocks : playable) & ~(threats >> 1);
}

}  // namespace kinrow
