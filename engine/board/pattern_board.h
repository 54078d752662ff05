#pragma once

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "engine/base/assertion.h"
#include "engine/base/random.h"
#include "engine/board/square.h"
#include "engine/board/threat.h"

namespace kinrow {

/// A board that knows, for every empty cell and both sides, what a stone there would make. A move
/// looks up its four lines and touches only the cells whose shapes changed. Shapes ignore
/// gravity.
class PatternBoard {
 public:
  /// One cell's shapes before and after a move.
  struct Change {
    CellShapes before;
    CellShapes after;
    uint16_t square;
    std::array<uint8_t, 2> threatsBefore;
  };

  explicit PatternBoard(const Game& game);

  /// Sets up a position of the same game, with no moves to undo.
  void reset(const Position& position);

  /// Plays on an empty cell, forbidden or not.
  void play(Square square);
  void undo();

  /// Gives the turn to the other side. A second pass undoes the first.
  void pass() {
    toMove_ = opponent(toMove_);
    key_ ^= kGoldenMultiplier;
  }

  const Game& game() const { return lines_.game(); }
  const LineBoard& lines() const { return lines_; }
  Side toMove() const { return toMove_; }
  int empties() const { return empties_; }

  /// The moves played since `reset`, and what the one with this index changed.
  int moveCount() const { return moveCount_; }
  std::span<const Change> changesOf(int move) const {
    KINROW_ASSERT(move >= 0 && move < moveCount_);
    return {changes_.data() + undos_[move].firstChange,
            changes_.data() + undos_[move + 1].firstChange};
  }

  /// A hash of the stones and the side to move; good for the search, too short for proofs.
  uint64_t key() const { return key_; }
  uint64_t keyAfter(Square square) const {
    return key_ ^ stoneKey(square, toMove_) ^ kGoldenMultiplier;
  }

  LineBits emptyInRow(int row) const {
    return rowExtent_ & ~lines_.stones(kX, row) & ~lines_.stones(kO, row);
  }
  bool isEmpty(Square square) const { return (emptyInRow(square >> 5) >> (square & 31) & 1) != 0; }

  /// Under gravity, the row of a column's playable cell.
  int columnHeight(int column) const {
    const int line = LineBoard::lineOf({column, 0}, 1);
    return std::countr_one(lines_.stones(kX, line) | lines_.stones(kO, line));
  }

  /// The cell must hold a stone.
  Side ownerOf(Square square) const {
    return Side(lines_.stones(kO, square >> 5) >> (square & 31) & 1);
  }

  CellShapes shapes(Square square) const { return shapes_[square]; }
  Shape shape(Side side, Square square, int direction) const {
    return shapeIn(pairIn(shapes_[square], direction), side);
  }
  Threat threat(Side side, Square square) const {
    return Threat(threats_[side][square >> 5][square & 31]);
  }

  /// The number of cells with exactly this threat, which must be kDoubleThree or stronger.
  int count(Side side, Threat threat) const { return counts_[side] >> countShift(threat) & 1023; }

  /// Whether some cell has this threat or a stronger one; kDoubleThree or stronger too.
  bool hasAtLeast(Side side, Threat threat) const {
    return counts_[side] >> countShift(threat) != 0;
  }

  /// By row, as far as the board goes: the cells with this threat or a stronger one.
  std::array<LineBits, kMaxBoardSide> threatRows(Side side, Threat least) const;

  template <class Visit>
  void forEachThreat(Side side, Threat least, Visit visit) const {
    const auto rows = threatRows(side, least);
    for (int row = 0; row < game().height(); ++row) {
      for (LineBits cells = rows[row]; cells != 0;) {
        visit(squareOf({popLowestIndex(cells), row}));
      }
    }
  }

  /// The first cell with this threat or a stronger one, or kNoSquare.
  Square findThreat(Side side, Threat least) const;

  /// A cell on which `side` wins at once. There must be one.
  Square winningSquare(Side side) const {
    KINROW_ASSERT(hasAtLeast(side, Threat::kFive));
    const Square latest = latestWinningSquare_[side];
    return threat(side, latest) == Threat::kFive ? latest : findThreat(side, Threat::kFive);
  }

  /// Visits the empty cells within `reach` of a cell along one of its lines.
  template <class Visit>
  void forEachEmptyAlong(Square square, int direction, int reach, Visit visit) const {
    const int line = LineBoard::lineOf(cellOf(square), direction);
    const int bit = LineBoard::bitOf(cellOf(square), direction);
    const auto around = static_cast<LineBits>(((uint64_t{2} << 2 * reach) - 1) << bit >> reach);
    const LineBits extent = ((LineBits{1} << spans_[line].length) - 1) << spans_[line].first;
    LineBits cells = around & extent & ~(LineBits{1} << bit);
    for (cells &= ~lines_.stones(kX, line) & ~lines_.stones(kO, line); cells != 0;) {
      visit(square + (popLowestIndex(cells) - bit) * kSquareSteps[direction]);
    }
  }

  /// Whether a black stone here would make two threes, true or false.
  bool makesTwoThrees(Square square) const;

  /// Whether Renju forbids `side` this empty cell.
  bool isForbidden(Side side, Square square) {
    if (side == kO || !game().isRenju()) return false;
    const Threat made = threat(kX, square);
    return made == Threat::kFoul || (made >= Threat::kDoubleThree && isDoubleThreeFoul(square));
  }

 private:
  /// The bits of a line that are on the board.
  struct Span {
    uint8_t first;
    uint8_t length;
  };

  struct Undo {
    std::array<ByteRow, 4> lineShapes;
    std::array<uint64_t, 2> counts;
    Square square;
    int firstChange;
  };

  /// The four lines through a move.
  struct ChangedLines {
    std::array<ByteRow, 4> shapes;
    std::array<Square, 4> starts;

    /// 32 bits for each line: where its shapes have changed.
    std::array<uint64_t, 2> cells{};
  };

  static constexpr int countShift(Threat threat) {
    KINROW_ASSERT(threat >= Threat::kDoubleThree);
    return 10 * (static_cast<int>(threat) - static_cast<int>(Threat::kDoubleThree));
  }
  static constexpr uint64_t stoneKey(Square square, Side side) {
    return mixBits(kGoldenMultiplier * (2 * square + side + 1));
  }

  /// Whether all the incremental state equals a recomputation from the stones. That takes as long
  /// as dozens of moves, so `passesSpotCheck` does it for one position in 128.
  bool isConsistent();
  bool passesSpotCheck() { return key_ % 128 != 0 || isConsistent(); }

  CellShapes shapesOnLines(Cell cell) const;
  void resetRow(int row);
  const ByteRow& lookUpLine(int line);
  void updateLine(Square square, int direction, Undo& undo, ChangedLines& lines);
  Change* updateCells(Square played, const ChangedLines& lines, Change* change);
  bool isDoubleThreeFoul(Square square);

  LineBoard lines_;
  ShapeCache cache_;
  std::array<const ThreatTable*, 2> threatTables_;
  std::array<Span, LineBoard::kLineCount> spans_{};
  LineBits rowExtent_;

  Side toMove_ = kX;
  int empties_ = 0;
  int moveCount_ = 0;
  uint64_t key_ = 0;

  /// Ten bits for each counted threat.
  std::array<uint64_t, 2> counts_{};
  std::array<Square, 2> latestWinningSquare_{};
  std::array<CellShapes, kSquareCount> shapes_{};
  std::array<std::array<ByteRow, kMaxBoardSide>, 2> threats_{};
  std::array<ByteRow, LineBoard::kLineCount> lineShapes_{};
  std::vector<Undo> undos_;
  std::vector<Change> changes_;
};

}  // namespace kinrow
