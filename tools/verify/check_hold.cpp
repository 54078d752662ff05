#include <algorithm>

#include "tools/verify/replay.h"

namespace kinrow::verify {
namespace {

/// The strategy keeps the opponent from filling any window, even if he is given every empty cell
/// outside the zone. One that also needs threats of its own has all cells as its zone.
struct HoldZone {
  Cells& cells() { return levels[0]; }

  std::array<Cells, 1> levels{~Cells()};
};

class HoldReplay final : public Replay<HoldZone> {
 public:
  using Replay::Replay;

 private:
  HoldZone checkMove(int cell, uint32_t next) override {
    // A game that ended well may still be followed on, for the sake of the zone.
    HoldZone zone = play(cell) != Result::kOngoing && next == 0 ? HoldZone() : check(next);
    takeBack(cell);
    zone.cells().set(cell);
    return zone;
  }

  HoldZone checkReplies(const Node& node) override {
    HoldZone zone{{Cells()}};
    Cells unanswered = ~Cells();
    for (const Link& link : certificate_.linksOf(node)) {
      const auto cell = static_cast<int>(link.cell);
      const Cells after = checkMove(cell, link.next).cells();
      zone.cells() |= after;
      // A reply outside the zone gets the same answer. So does a dominated one, with the two cells
      // exchanged; if the answer uses threats, the prover's own windows must allow that too.
      unanswered &= after;
      unanswered.reset(cell);
      if (!after.all()) {
        unanswered &= cellsInWindowsWithout(cell, {opponent(prover_)});
      } else if (game_.anyRunWins() && !game_.hasGravity()) {
        unanswered &= cellsInWindowsWithout(cell, {kX, kO});
      }
    }
    if (node.linkCount == 0) zone = {};
    for (const Cell reply : position_.openCells()) {
      if (!unanswered[game_.indexOf(reply)]) continue;
      checkMove(game_.indexOf(reply), node.next);
      zone = {};
    }
    return zone;
  }

  /// The opponent's passes need no check, as the prover can answer with a second one.
  HoldZone checkPass(uint32_t next) override {
    position_.setToMove(opponent(prover_));
    check(next);
    position_.setToMove(prover_);
    return {};
  }

  /// Calls visit(window, gaps) for each window without a stone of the other side.
  template <class Visit>
  void forEachWindowOf(Side side, Visit visit) const {
    for (int gaps = 0; gaps <= game_.k(); ++gaps) {
      windows_.forEach(side, gaps, [&](const Window& window) { visit(window, gaps); });
    }
  }

  /// The cells of the windows that these sides may still fill and that miss `cell`.
  Cells cellsInWindowsWithout(int cell, std::initializer_list<Side> sides) const {
    Cells found;
    for (const Side side : sides) {
      forEachWindowOf(side, [&](const Window& window, int /*gaps*/) {
        if (std::ranges::count(window, cell) > 0) return;
        for (const int other : window) found.set(other);
      });
    }
    return found;
  }

  HoldZone checkBlockade(const Node& node) override {
    if (game_.hasGravity() || (game_.isRenju() && prover_ == kX)) {
      reject("in this game a block cannot be relied on");
    }
    return {{node.kind == Node::kPairing ? checkPairing(node) : checkPotential()}};
  }

  /// The prover answers each cell of a pair with the other.
  Cells checkPairing(const Node& node) const {
    const std::span<const Link> links = certificate_.linksOf(node);
    Cells paired;
    for (const Link& link : links) {
      const Cell cell = game_.cellAt(static_cast<int>(link.cell));
      if (paired[link.cell] || !position_.isEmpty(cell))
        reject(toString(cell) + " cannot be paired");
      paired.set(link.cell);
    }
    forEachWindowOf(opponent(prover_), [&](const Window& window, int /*gaps*/) {
      const auto holds = [&](size_t at) { return std::ranges::count(window, links[at].cell) > 0; };
      for (size_t at = 0; at < links.size(); at += 2) {
        if (holds(at) && holds(at + 1)) return;
      }
      reject("no pair lies between " + toString(game_.cellAt(window.front())) + " and " +
             toString(game_.cellAt(window.back())));
    });
    return paired;
  }

  /// Erdős and Selfridge: if the sum of 2^-gaps is below a half, no window gets filled.
  Cells checkPotential() const {
    Cells live;
    int sum = 0;
    forEachWindowOf(opponent(prover_), [&](const Window& window, int gaps) {
      sum += 1 << (kMaxK - gaps);
      for (const int cell : window) live[cell] = stoneAt(cell) == Stone::kNone;
    });
    if (sum >= 1 << (kMaxK - 1)) reject("the potential is too high");
    return live;
  }
};

}  // namespace

uint64_t checkHold(const Certificate& certificate, Side prover, uint32_t root) {
  HoldReplay replay(certificate, prover);
  replay.check(root);
  return replay.movesPlayed();
}

}  // namespace kinrow::verify
