#include "engine/prove/maker_breaker/pairing.h"

#include <algorithm>

namespace kinrow {

template <class Word>
bool PairingSearch<Word>::find(std::span<const Word> windows) {
  windows_ = windows;
  auto& groups = matching_.groups;
  groups.clear();
  matching_.taken = 0;

  Word live = 0;
  Word shared = 0;
  int fewestPairs = 0;
  for (int at = 0; at < std::ssize(windows); ++at) {
    const Word gaps = windows[at];
    if (!hasSeveralBits(gaps)) return false;
    live |= gaps;
    // Windows of different lines share at most one cell.
    if (!hasSeveralBits(shared &= gaps)) {
      shared = gaps;
      ++fewestPairs;
    }
    if (at > 0 && hasSeveralBits(windows[at - 1] & gaps)) {
      groups[groups.size() - 1].common &= gaps;
      groups[groups.size() - 1].last = at;
    } else {
      if (groups.size() == kMostGroups) return false;
      groups.push({gaps, 0, static_cast<uint16_t>(at), static_cast<uint16_t>(at)});
    }
  }
  if (2 * fewestPairs > countCells(live)) return false;
  deadEndsLeft_ = kMostDeadEnds;
  return complete(countCells(live) - 2 * groups.size());
}

/// Gives every group two cells. `spareCells` is how many the groups leave over.
template <class Word>
bool PairingSearch<Word>::complete(int spareCells) {
  Cuts cuts;
  int tooLong = -1;
  for (int group = 0; group < matching_.groups.size(); ++group) {
    if (!hasSeveralBits(matching_.groups[group].common)) {
      tooLong = group;
      continue;
    }
    while (!hasSeveralBits(matching_.groups[group].held)) {
      Word seen = 0;
      if (takeCell(group, ~matching_.taken, seen)) continue;
      seen |= matching_.groups[group].held;
      for (int other = 0; other < matching_.groups.size(); ++other) {
        if (other == group || (matching_.groups[other].held & seen) != 0)
          addCuts(other, seen, cuts);
      }
      return tryCuts(cuts, spareCells);
    }
  }
  if (tooLong < 0) return true;
  addCuts(tooLong, 0, cuts);
  return tryCuts(cuts, spareCells);
}

template <class Word>
bool PairingSearch<Word>::tryCuts(Cuts& cuts, int spareCells) {
  if (spareCells >= 2 && !cuts.empty()) {
    const Matching before = matching_;
    while (!cuts.empty()) {
      Cut& best = *std::ranges::max_element(cuts, {}, &Cut::rating);
      apply(best);
      if (complete(spareCells - 2)) return true;
      if (deadEndsLeft_ <= 0) return false;
      matching_ = before;
      best = cuts[cuts.size() - 1];
      cuts.pop();
    }
    return false;
  }
  --deadEndsLeft_;
  return false;
}

/// A cut asks for two more cells, so it eases a shortage only if it reaches three new ones.
template <class Word>
void PairingSearch<Word>::addCuts(int group, Word crowded, Cuts& cuts) const {
  const Group& whole = matching_.groups[group];
  for (int window = whole.first + 1; window <= whole.last && cuts.size() < kMostCuts; ++window) {
    const Word before = commonTo(whole.first, window - 1);
    const Word after = commonTo(window, whole.last);
    if (!hasSeveralBits(before)) break;
    const Word reached = (before | after) & ~crowded;
    if (hasSeveralBits(after) && countCells(reached) < 3) continue;
    // A rest that needs another cut comes last, the shortest first.
    const int rating = hasSeveralBits(after)
                           ? 2 * countCells(reached & ~matching_.taken) + countCells(reached)
                           : window - whole.last;
    cuts.push({rating, static_cast<uint16_t>(group), static_cast<uint16_t>(window)});
  }
}

template <class Word>
void PairingSearch<Word>::apply(Cut cut) {
  Group& group = matching_.groups[cut.group];
  matching_.groups.push({commonTo(cut.window, group.last), 0, cut.window, group.last});
  group.last = cut.window - 1;
  group.common = commonTo(group.first, group.last);
}

/// Gives the group one more cell, if need be by moving others along an augmenting path.
template <class Word>
bool PairingSearch<Word>::takeCell(int group, Word free, Word& seen) {
  Group& taker = matching_.groups[group];
  int cell = 0;
  if (const Word open = taker.common & free; open != 0) {
    cell = lowestIndex(open);
    matching_.taken |= Word{1} << cell;
  } else {
    Word others = taker.common & matching_.taken & ~taker.held & ~seen;
    seen |= others;
    do {
      if (others == 0) return false;
      cell = popLowestIndex(others);
    } while (!takeCell(matching_.owners[cell], free, seen));
    matching_.groups[matching_.owners[cell]].held ^= Word{1} << cell;
  }
  taker.held |= Word{1} << cell;
  matching_.owners[cell] = group;
  return true;
}

template <class Word>
void PairingSearch<Word>::avoid(Word cells) {
  // Cells from which no free one can be reached stay so, and need no second visit.
  Word stuck = 0;
  for (Word unwanted = cells & matching_.taken; unwanted != 0;) {
    const int cell = popLowestIndex(unwanted);
    const int group = matching_.owners[cell];
    Word seen = stuck | Word{1} << cell;
    if (takeCell(group, ~matching_.taken & ~cells, seen)) {
      matching_.groups[group].held ^= Word{1} << cell;
      matching_.taken ^= Word{1} << cell;
    } else {
      stuck = seen;
    }
  }
}

template <class Word>
std::vector<Word> PairingSearch<Word>::pairs() const {
  std::vector<Word> pairs;
  pairs.reserve(matching_.groups.size());
  for (const Group& group : matching_.groups) pairs.push_back(group.held);
  return pairs;
}

template <class Word>
bool PairingSearch<Word>::isSound() const {
  Word used = 0;
  for (const Group& group : matching_.groups) {
    if (countCells(group.held) != 2 || (used & group.held) != 0) return false;
    used |= group.held;
  }
  return used == matching_.taken && std::ranges::all_of(windows_, [&](Word gaps) {
           return std::ranges::any_of(
               matching_.groups, [&](const Group& group) { return (group.held & ~gaps) == 0; });
         });
}

template <class Word>
Word PairingSearch<Word>::commonTo(int first, int last) const {
  // A cell of the first window and of the last is in every one between them.
  return windows_[first] & windows_[last];
}

template class PairingSearch<uint64_t>;
template class PairingSearch<Uint128>;

}  // namespace kinrow
