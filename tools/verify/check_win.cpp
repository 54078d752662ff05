#include <algorithm>

#include "tools/verify/replay.h"

namespace kinrow::verify {
namespace {

/// The strategy also wins if the opponent is given n more stones, all outside levels[n - 1]. More
/// exactly: if for each n, fewer than n of his new stones are in levels[n - 1].
struct WinZone {
  static constexpr int kLevels = 4;

  void add(int cell) {
    for (Cells& level : levels) level.set(cell);
  }

  std::array<Cells, kLevels> levels{~Cells(), ~Cells(), ~Cells(), ~Cells()};
};

class WinReplay final : public Replay<WinZone> {
 public:
  using Replay::Replay;

 private:
  WinZone checkMove(int cell, uint32_t next) override {
    const Result result = play(cell);
    if (result == Result::kDraw) reject("the game is drawn");
    WinZone zone;
    if (result == Result::kOngoing) {
      zone = check(next);
      if (prover_ == kX && hasTwoThrees(game_.cellAt(cell))) zone = {};
    } else if (!game_.hasGravity()) {
      zone = zoneOfWonGame(game_.cellAt(cell));
    }
    zone.add(cell);
    takeBack(cell);
    return zone;
  }

  /// Checks the fallback once as if the opponent had passed, which in Renju he may. That settles
  /// every reply outside its zone, and the others are played.
  WinZone checkReplies(const Node& node) override {
    WinZone afterPass;
    const bool hasFallback = node.next != 0 || findWinningCell() >= 0;
    if (game_.isRenju() && !hasFallback) {
      reject("it has no answer to a pass; Kinrow 1.0.0 wrote none, so solve the position again");
    }
    if (!game_.hasGravity() && hasFallback) {
      position_.setToMove(prover_);
      ++passes_;
      afterPass = check(node.next);
      --passes_;
      position_.setToMove(opponent(prover_));
    }
    // The reply is one of the stones that the fallback must bear.
    WinZone zone;
    std::copy(afterPass.levels.begin() + 1, afterPass.levels.end(), zone.levels.begin());

    const std::span<const Link> listed = certificate_.linksOf(node);
    for (int cell = 0; cell < game_.cellCount(); ++cell) {
      if (!afterPass.levels[0][cell] || !position_.isOpen(game_.cellAt(cell))) continue;
      const auto link = std::ranges::find(listed, cell, &Link::cell);
      const Result result = play(cell);
      if (result == Result::kDraw) reject("the game is drawn");
      // A foul might not be one with further stones.
      WinZone after;
      if (result == Result::kOngoing) after = check(link != listed.end() ? link->next : node.next);
      takeBack(cell);
      for (int level = 0; level < WinZone::kLevels; ++level)
        zone.levels[level] |= after.levels[level];
    }
    return zone;
  }

  WinZone checkPass(uint32_t /*next*/) override { reject("it has no answer"); }
  WinZone checkBlockade(const Node& /*node*/) override { reject("blocking does not win"); }

  /// Further stones matter if they fill a window first, or in Caro if they close the winning run.
  WinZone zoneOfWonGame(Cell last) const {
    WinZone zone;
    // Each pass on the way here stands for one stone, so no more levels are of any use. A full
    // window that did not win never will.
    for (int level = 0; level < std::min(passes_, WinZone::kLevels); ++level) {
      zone.levels[level] = level > 0 ? zone.levels[level - 1] : Cells();
      windows_.forEach(opponent(prover_), level + 1, [&](const Window& window) {
        for (const int cell : window) zone.levels[level].set(cell);
      });
    }
    if (!game_.closedRunFails()) return zone;
    for (const Cell step : kDirections) {
      Cell before = last;
      Cell after = last;
      int length = -1;
      for (; position_.holds(before, prover_); ++length) before = before - step;
      for (; position_.holds(after, prover_); ++length) after = after + step;
      if (length != game_.k()) continue;
      for (const Cell end : {before, after}) {
        if (game_.contains(end)) zone.add(game_.indexOf(end));
      }
    }
    return zone;
  }

  /// Renju: whether a black stone here is part of what look like two threes. Only then can a white
  /// stone, or a black one off its lines, change whether it is forbidden.
  bool hasTwoThrees(Cell cell) const {
    const auto hasThree = [&](Cell step) {
      for (int back = 1; back <= 4; ++back) {
        const Cell start = cell - back * step;
        int black = 0;
        int empty = 0;
        for (int at = 1; at <= 4; ++at) {
          black += at != back && position_.holds(start + at * step, kX) ? 1 : 0;
          empty += at != back && position_.isEmpty(start + at * step) ? 1 : 0;
        }
        if (black == 2 && empty == 1 && position_.isEmpty(start) &&
            position_.isEmpty(start + 5 * step))
          return true;
      }
      return false;
    };
    return game_.isRenju() && std::ranges::count_if(kDirections, hasThree) >= 2;
  }
};

}  // namespace

uint64_t checkWin(const Certificate& certificate, Side prover, uint32_t root) {
  WinReplay replay(certificate, prover);
  replay.check(root);
  return replay.movesPlayed();
}

}  // namespace kinrow::verify
