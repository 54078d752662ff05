#include "engine/board/pattern_board.h"

#include "engine/base/assertion.h"
#include "engine/base/byte_masks.h"
#include "engine/board/renju.h"

namespace kinrow {
namespace {

/// What one cell with each threat adds to its side's counts.
constexpr std::array<uint64_t, 12> kCountUnits{
    0, 0, 0, 0, 0, 0, 1, 1ULL << 10, 1ULL << 20, 1ULL << 30, 1ULL << 40, 1ULL << 50};

}  // namespace

PatternBoard::PatternBoard(const Game& game)
    : lines_(Position(game)),
      cache_(game),
      threatTables_{&ThreatTable::of(game, kX), &ThreatTable::of(game, kO)},
      rowExtent_(lines_.extent({0, 0}, 0)),
      undos_(game.cellCount() + 1),
      // A stone affects K cells to either side of it, and its own.
      changes_(static_cast<size_t>(game.cellCount()) * 4 * (2 * game.k() + 1)) {
  for (int index = 0; index < game.cellCount(); ++index) {
    for (int direction = 0; direction < 4; ++direction) {
      const LineBits extent = lines_.extent(game.cellAt(index), direction);
      spans_[LineBoard::lineOf(game.cellAt(index), direction)] = {
          static_cast<uint8_t>(std::countr_zero(extent)),
          static_cast<uint8_t>(std::popcount(extent))};
    }
  }
}

void PatternBoard::reset(const Position& position) {
  KINROW_ASSERT(position.game() == game());
  lines_ = LineBoard(position);
  toMove_ = position.toMove();
  empties_ = position.emptyCount();
  moveCount_ = 0;
  key_ = toMove_ == kO ? kGoldenMultiplier : 0;
  counts_ = {};
  for (int line = 0; line < LineBoard::kLineCount; ++line) {
    if (spans_[line].length > 0) lineShapes_[line] = lookUpLine(line);
  }
  for (int row = 0; row < game().height(); ++row) resetRow(row);
}

void PatternBoard::resetRow(int row) {
  for (int column = 0, width = game().width(); column < width; ++column) {
    const Cell cell{column, row};
    shapes_[squareOf(cell)] = shapesOnLines(cell);
  }
  for (const Side side : {kX, kO}) {
    const ThreatTable& table = *threatTables_[side];
    uint64_t counts = 0;
    for (int column = 0, width = game().width(); column < width; ++column) {
      const auto made =
          static_cast<uint8_t>(table.threatOf(shapes_[squareOf({column, row})], side));
      threats_[side][row][column] = made;
      counts += kCountUnits[made];
    }
    counts_[side] += counts;
    for (LineBits stones = lines_.stones(side, row); stones != 0;) {
      key_ ^= stoneKey(squareOf({popLowestIndex(stones), row}), side);
    }
  }
}

void PatternBoard::play(Square square) {
  KINROW_ASSERT(game().contains(cellOf(square)) && isEmpty(square));
  Undo& undo = undos_[moveCount_++];
  undo.square = square;
  undo.counts = counts_;
  lines_.toggle(cellOf(square), toMove_);
  key_ ^= stoneKey(square, toMove_);
  --empties_;
  pass();

  // All four lookups come before any unpredictable branch, so that they wait for memory together.
  ChangedLines lines;
#pragma GCC unroll 4
  for (int direction = 0; direction < 4; ++direction) updateLine(square, direction, undo, lines);
  undos_[moveCount_].firstChange =
      static_cast<int>(updateCells(square, lines, &changes_[undo.firstChange]) - changes_.data());
  KINROW_ASSERT(passesSpotCheck());
}

void PatternBoard::undo() {
  const std::span<const Change> changes = changesOf(moveCount_ - 1);
  const Undo& undo = undos_[--moveCount_];
  KINROW_ASSERT(lines_.holds(cellOf(undo.square), opponent(toMove_)));
  for (const Change& change : changes) {
    const Cell cell = cellOf(change.square);
    const std::array<uint8_t, 2> threats = change.threatsBefore;
    shapes_[change.square] = change.before;
    threats_[kX][cell.row][cell.column] = threats[kX];
    threats_[kO][cell.row][cell.column] = threats[kO];
  }
  const Cell cell = cellOf(undo.square);
  for (int direction = 0; direction < 4; ++direction) {
    lineShapes_[LineBoard::lineOf(cell, direction)] = undo.lineShapes[direction];
  }
  counts_ = undo.counts;
  pass();
  ++empties_;
  key_ ^= stoneKey(undo.square, toMove_);
  lines_.toggle(cell, toMove_);
  KINROW_ASSERT(passesSpotCheck());
}

std::array<LineBits, kMaxBoardSide> PatternBoard::threatRows(Side side, Threat least) const {
  std::array<LineBits, kMaxBoardSide> rows;
  for (int row = 0; row < game().height(); ++row) {
    rows[row] = bytesAtLeast(threats_[side][row], static_cast<int>(least));
  }
  return rows;
}

Square PatternBoard::findThreat(Side side, Threat least) const {
  for (int row = 0; row < game().height(); ++row) {
    const LineBits cells = bytesAtLeast(threats_[side][row], static_cast<int>(least));
    if (cells != 0) return squareOf({std::countr_zero(cells), row});
  }
  return kNoSquare;
}

inline const ByteRow& PatternBoard::lookUpLine(int line) {
  const Span span = spans_[line];
  return cache_.shapes(lines_.stones(kX, line) >> span.first, lines_.stones(kO, line) >> span.first,
                       span.length);
}

CellShapes PatternBoard::shapesOnLines(Cell cell) const {
  CellShapes shapes = 0;
  for (int direction = 0; direction < 4; ++direction) {
    const int line = LineBoard::lineOf(cell, direction);
    const int place = LineBoard::bitOf(cell, direction) - spans_[line].first;
    shapes |= CellShapes{lineShapes_[line][place]} << 8 * direction;
  }
  return shapes;
}

bool PatternBoard::isConsistent() {
  for (int line = 0; line < LineBoard::kLineCount; ++line) {
    if (spans_[line].length > 0 && lineShapes_[line] != lookUpLine(line)) return false;
  }
  Position stones(game());
  uint64_t key = toMove_ == kO ? kGoldenMultiplier : 0;
  std::array<uint64_t, 2> counts{};
  for (int index = 0; index < game().cellCount(); ++index) {
    const Cell cell = game().cellAt(index);
    const Square square = squareOf(cell);
    if (shapes_[square] != shapesOnLines(cell)) return false;
    for (const Side side : {kX, kO}) {
      const Threat made = threatTables_[side]->threatOf(shapes_[square], side);
      if (threat(side, square) != made) return false;
      counts[side] += kCountUnits[static_cast<int>(made)];
      if (!lines_.holds(cell, side)) continue;
      stones.put(cell, stoneOf(side));
      key ^= stoneKey(square, side);
    }
  }
  return lines_ == LineBoard(stones) && empties_ == stones.emptyCount() && key_ == key &&
         counts_ == counts;
}

[[gnu::always_inline]] inline void PatternBoard::updateLine(Square square, int direction,
                                                            Undo& undo, ChangedLines& lines) {
  const int line = LineBoard::lineOf(cellOf(square), direction);
  const int place = LineBoard::bitOf(cellOf(square), direction) - spans_[line].first;
  const ByteRow now = lookUpLine(line);
  const uint32_t changed = differingBytes(now, lineShapes_[line]) & ~(uint32_t{1} << place);
  undo.lineShapes[direction] = lineShapes_[line];
  lineShapes_[line] = lines.shapes[direction] = now;
  lines.starts[direction] = square - place * kSquareSteps[direction];
  lines.cells[direction / 2] |= uint64_t{changed} << 32 * (direction % 2);
}

[[gnu::always_inline]] inline PatternBoard::Change* PatternBoard::updateCells(
    Square played, const ChangedLines& lines, Change* change) {
  // Locals, because the compiler must assume that a byte store can change any member.
  const std::array<const ThreatTable*, 2> tables = threatTables_;
  std::array<uint64_t, 2> counts = counts_;
  const auto update = [&](Square square, CellShapes before, CellShapes after) {
    shapes_[square] = after;
    change->before = before;
    change->after = after;
    change->square = static_cast<uint16_t>(square);
    for (const Side side : {kX, kO}) {
      uint8_t& slot = threats_[side][square >> 5][square & 31];
      const uint8_t old = slot;
      const auto made = static_cast<uint8_t>(tables[side]->threatOf(after, side));
      change->threatsBefore[side] = old;
      slot = made;
      counts[side] += kCountUnits[made] - kCountUnits[old];
      if (Threat(made) == Threat::kFive) latestWinningSquare_[side] = square;
    }
    ++change;
  };
  update(played, shapes_[played], 0);
  for (int half = 0; half < 2; ++half) {
    for (uint64_t cells = lines.cells[half]; cells != 0;) {
      const unsigned index = popLowestIndex(cells);
      const unsigned direction = 2 * half + index / 32;
      const unsigned at = index % 32;
      const Square square =
          lines.starts[direction] + static_cast<int>(at) * kSquareSteps[direction];
      const CellShapes before = shapes_[square];
      const CellShapes flips = pairIn(before, direction) ^ lines.shapes[direction][at];
      update(square, before, before ^ flips << 8 * direction);
    }
  }
  counts_ = counts;
  return change;
}

bool PatternBoard::makesTwoThrees(Square square) const {
  int threes = 0;
  for (int direction = 0; direction < 4; ++direction) {
    const Shape made = shape(kX, square, direction);
    if (made == Shape::kSplitThree || made == Shape::kOpenThree) ++threes;
  }
  return threes >= 2;
}

bool PatternBoard::isDoubleThreeFoul(Square square) {
  return makesTwoThrees(square) && isForbiddenInRenju(lines_, cellOf(square));
}

}  // namespace kinrow
