#include "engine/prove/maker_breaker/window_board.h"

#include <algorithm>

#include "engine/base/assertion.h"

namespace kinrow {

template <class Word>
WindowBoard<Word>::WindowBoard(const Game& game)
    : game_(game),
      symmetries_(symmetryCount(game)),
      all_(~Word{0} >> (kBitsIn<Word> - game.cellCount())),
      plies_(game.cellCount() + 1) {
  for (int index = 0; index < game.cellCount(); ++index) {
    const Cell edge = game.cellAt(index);
    for (int symmetry = 0; symmetry < symmetries_; ++symmetry) {
      images_[symmetry][index] = game.indexOf(transform(game, symmetry, edge));
    }
    for (const Cell step : kDirections) {
      if (game.contains(edge - step)) continue;
      for (Cell start = edge; game.contains(start + (game.k() - 1) * step); start = start + step) {
        Word cells = 0;
        for (int at = 0; at < game.k(); ++at) cells |= Word{1} << game.indexOf(start + at * step);
        allWindows_.push_back(cells);
      }
    }
  }
  storage_.resize(2 * plies_.size() * allWindows_.size());
}

template <class Word>
void WindowBoard<Word>::reset(const Position& position, Side attacker) {
  ply_ = 0;
  Ply& root = plies_[0] = {};
  for (int cell = 0; cell < game_.cellCount(); ++cell) {
    if (position.isEmpty(game_.cellAt(cell))) continue;
    addStone(root, cell, position.holds(game_.cellAt(cell), attacker) ? kAttacker : kDefender);
  }
  for (const Role role : {kAttacker, kDefender}) {
    if (role == kDefender && !game_.anyRunWins()) break;
    Word* const first = storageOf(0, role);
    Word* last = first;
    for (const Word gaps : allWindows_) {
      if ((gaps & stones(0)[1 - role]) == 0) *last++ = gaps & empty();
    }
    root.windows[role] = {first, last};
  }
}

template <class Word>
void WindowBoard<Word>::play(int cell, Role role) {
  const Word stone = Word{1} << cell;
  KINROW_ASSERT((empty() & stone) != 0);
  const auto other = Role(1 - role);
  const Ply& before = plies_[ply_];
  Ply& after = plies_[++ply_];
  after.images = before.images;
  addStone(after, cell, role);

  Word* last = storageOf(ply_, role);
  for (const Word gaps : before.windows[role]) *last++ = gaps & ~stone;
  after.windows[role] = {storageOf(ply_, role), last};

  last = storageOf(ply_, other);
  for (const Word gaps : before.windows[other]) {
    *last = gaps;
    last += (gaps & stone) == 0;
  }
  after.windows[other] = {storageOf(ply_, other), last};
  // Deeper plies run the same code, and are most of the work.
  KINROW_ASSERT(ply_ > 4 || (hasTrueWindows(kAttacker) && hasTrueWindows(kDefender)));
}

template <class Word>
bool WindowBoard<Word>::hasTrueWindows(Role role) const {
  if (role == kDefender && !game_.anyRunWins()) return windows(role).empty();
  std::vector<Word> open;
  for (const Word cells : allWindows_) {
    if ((cells & stones(0)[1 - role]) == 0) open.push_back(cells & empty());
  }
  return std::ranges::equal(open, windows(role));
}

template <class Word>
void WindowBoard<Word>::addStone(Ply& ply, int cell, Role role) const {
  for (int symmetry = 0; symmetry < symmetries_; ++symmetry) {
    ply.images[symmetry][role] |= Word{1} << images_[symmetry][cell];
  }
}

template <class Word>
int WindowBoard<Word>::canonicalSymmetry() const {
  const auto& images = plies_[ply_].images;
  return std::min_element(images.begin(), images.begin() + symmetries_) - images.begin();
}

template <class Word>
Word WindowBoard<Word>::transformed(Word cells, int symmetry) const {
  if (symmetry == 0 || cells == ~Word{0}) return cells;
  Word image = 0;
  while (cells != 0) image |= Word{1} << images_[symmetry][popLowestIndex(cells)];
  return image;
}

template <class Word>
Word WindowBoard<Word>::restored(Word cells, int symmetry) const {
  // The two quarter turns undo each other, and every other symmetry undoes itself.
  return transformed(cells, symmetry == 5 || symmetry == 6 ? 11 - symmetry : symmetry);
}

template <class Word>
Word WindowBoard<Word>::winningCells(Role role) const {
  Word cells = 0;
  for (const Word gaps : windows(role)) cells |= hasSeveralBits(gaps) ? 0 : gaps;
  return cells;
}

template <class Word>
Word WindowBoard<Word>::liveCells(Role role) const {
  Word cells = 0;
  for (const Word gaps : windows(role)) cells |= gaps;
  return cells;
}

template <class Word>
Word WindowBoard<Word>::dominatedBy(int cell, Role role) const {
  Word elsewhere = 0;
  for (const Word gaps : windows(role)) {
    elsewhere |= (gaps >> cell & 1) != 0 ? 0 : gaps;
  }
  return ~elsewhere;
}

template class WindowBoard<uint64_t>;
template class WindowBoard<Uint128>;

}  // namespace kinrow
