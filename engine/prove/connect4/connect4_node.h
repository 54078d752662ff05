#pragma once

#include <array>
#include <cstdint>

#include "engine/board/gravity_bitboard.h"
#include "engine/prove/connect4/parameters.h"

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
struct Connect4Node {
  Word mine;
  Word occupied;

  /// The empty cells that would complete a line for the opponent.
  Word theirThreats;

  /// The moves after which the opponent cannot win at once.
  Word safeMoves;
  int empties;
};

/// The low bits of a move's rating, which hold its column.
constexpr int kColumnBits = 5;

/// What can be seen of each move without searching it. Only columns with a safe move are valid.
template <class Word>
struct Children {
  /// The child's theirThreats and safeMoves.
  ColumnWords<Word> threats;
  ColumnWords<Word> safeReplies;

  /// Higher is tried sooner.
  alignas(64) std::array<uint64_t, kColumnLanes> rating;

  /// A score that the move is sure of.
  alignas(64) std::array<int64_t, kColumnLanes> floor;

  /// One bit for each column whose floor reaches the threshold. The analysis ends at the first of
  /// them, and leaves all but its floor unset.
  uint32_t sufficientColumns;
};

/// A board's geometry, and what the solver wants to know of each column.
template <class Word>
struct Connect4Layout : GravityBitboard<Word> {
  explicit Connect4Layout(const Game& game) : GravityBitboard<Word>(game) {
    for (int column = 0; column < game.width(); ++column) {
      columnCells.set(column, this->columns[column]);
      const int fromEdge = std::min(column, game.width() - 1 - column);
      baseRating[column] = (1 + kRatingOfCentre * fromEdge) << kColumnBits | column;
      std::fill_n(&columnOfBit[column * (game.height() + 1)], game.height(), column);
    }
  }

  /// The column of the lowest of these cells.
  int firstColumn(Word someCells) const { return columnOfBit[lowestIndex(someCells)]; }

  ColumnWords<Word> columnCells{};

  /// Each column's rating before its threats are counted.
  alignas(64) std::array<uint64_t, kColumnLanes> baseRating{};
  std::array<uint8_t, 8 * sizeof(Word)> columnOfBit{};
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
