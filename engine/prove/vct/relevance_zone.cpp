#include "engine/prove/vct/relevance_zone.h"

namespace kinrow {

void addSpoilers(const PatternBoard& board, Side side, Square square, SquareSet& cells) {
  cells.add(square);
  const bool endsMatter = board.game().closedRunFails();
  const int reach = board.game().k() - (endsMatter ? 0 : 1);
  for (int direction = 0; direction < 4; ++direction) {
    if (board.shape(side, square, direction) < Shape::kFour) continue;
    board.forEachEmptyAlong(square, direction, reach, [&](Square other) {
      // A stone on a gap of the four would make a four itself.
      const Shape made = board.shape(side, other, direction);
      if (endsMatter || made >= Shape::kFour || made == Shape::kFoul) cells.add(other);
    });
  }
}

SquareSet ZoneFinder::zoneOf(Attack attack, NodeCounter& counter) {
  counter_ = &counter;
  zone_ = {};
  coversBoard_ = false;
  ++walks_;
  visit(attack, 1);
  return zone_;
}

void ZoneFinder::visit(Attack attack, int extraStones) {
  if (coversBoard_) return;
  if (!attack.exists()) return coverBoard();
  const Side attacker = board_.toMove();
  addSpoilers(board_, attacker, attack.move, zone_);
  if (board_.threat(attacker, attack.move) == Threat::kFive) return;
  if (mayBecomeForbidden(attack.move)) return coverBoard();
  if (attack.answers == kFinish) return addCounterplay(opponent(attacker), extraStones);

  const uint64_t mark =
      board_.keyAfter(attack.move) + mixBits(mixBits(walks_ << 8 | extraStones) + attack.answers);
  uint64_t& slot = visited_[mark % visited_.size()];
  if (slot == mark || counter_->tick()) return;
  slot = mark;
  board_.play(attack.move);
  visitAnswers(attack.answers, extraStones);
  board_.undo();
}

void ZoneFinder::visitAnswers(AnswersId id, int extraStones) {
  const Answers answers = store_[id];
  addCounterplay(board_.toMove(), extraStones);
  board_.pass();
  visit(answers.fallback, extraStones + 1);
  board_.pass();
  for (const Attack& attack : answers.listed) {
    if (coversBoard_ || !attack.exists()) return coverBoard();
    board_.play(attack.defence);
    visit(attack, extraStones);
    board_.undo();
  }
}

/// Adds the cells of every window that the extra stones and one move could fill for the defender.
void ZoneFinder::addCounterplay(Side defender, int extraStones) {
  if (extraStones > 3) return coverBoard();
  const bool canFoul = board_.game().isRenju() && defender == kX;
  const Shape least = extraStones == 2 ? Shape::kClosedThree : Shape::kClosedTwo;
  if (canFoul) {
    // A foul hides what else the cell would make.
    const auto fouls = board_.threatRows(kX, Threat::kFoul);
    const auto leads = board_.threatRows(kX, Threat::kLead);
    for (int row = 0; row < board_.game().height(); ++row) {
      zone_.rows[row] |= fouls[row] & ~leads[row];
    }
  }
  const auto fours = board_.threatRows(defender, Threat::kFour);
  for (int row = 0; row < board_.game().height(); ++row) {
    LineBits& found = zone_.rows[row];
    found |= fours[row];
    if (extraStones == 1) continue;
    for (LineBits cells = board_.emptyInRow(row) & ~found; cells != 0;) {
      const int column = popLowestIndex(cells);
      // Adding to all four shapes at once carries into bit 4 of each that reaches the least.
      const CellShapes shapes = board_.shapes(squareOf({column, row})) >> 4 * defender & 0x0f0f0f0f;
      const CellShapes carries =
          (shapes + (16 - static_cast<int>(least)) * 0x01010101) & 0x10101010;
      found |= LineBits{carries != 0} << column;
    }
  }
}

/// A white stone adds no four or three to Black's, but it can turn a false three into a true one.
bool ZoneFinder::mayBecomeForbidden(Square square) const {
  return board_.game().isRenju() && board_.toMove() == kX && board_.makesTwoThrees(square);
}

void ZoneFinder::coverBoard() {
  coversBoard_ = true;
  zone_.addAll();
}

}  // namespace kinrow
