#pragma once

#include <bitset>

#include "engine/base/error.h"
#include "engine/game/notation.h"
#include "engine/game/referee.h"
#include "engine/game/symmetry.h"
#include "tools/verify/certificate.h"
#include "tools/verify/memo.h"
#include "tools/verify/windows.h"

namespace kinrow::verify {

/// By Game::indexOf.
using Cells = std::bitset<kMaxCells>;

/// Plays one side's strategy against every reply. Checking a node gives a Zone, which says what
/// further enemy stones the strategy could bear; a Zone that is made by default can bear none.
template <class Zone>
class Replay {
 public:
  Replay(const Certificate& certificate, Side prover)
      : certificate_(certificate), position_(certificate.position), prover_(prover) {
    countAll(1);
  }
  virtual ~Replay() = default;

  /// Throws Error unless the strategy reaches its goal.
  Zone check(uint32_t id) {
    const Node& node = certificate_.nodes[id];
    const bool proverMoves = position_.toMove() == prover_;
    if (node.kind == Node::kMirror) return checkMirror(node);
    if (node.kind == Node::kPairing || node.kind == Node::kPotential) return checkBlockade(node);
    if (proverMoves && game_.isRenju() && node.kind != Node::kMove &&
        (node.kind == Node::kReplies || findWinningCell() < 0)) {
      return checkPass(id);
    }
    if (node.kind == Node::kEnd && proverMoves) return checkMove(winningCell(), 0);
    if (proverMoves != (node.kind == Node::kMove)) reject("a node is for the wrong side");
    if (proverMoves) return checkMove(node.value, node.next);

    // Most positions are a move or two from the end, and are sooner checked than looked up.
    if (node.kind == Node::kEnd) return checkReplies(node);
    std::string key = packedStones_;
    appendLittleEndian(key, uint64_t{id} << 16 | passes_, 6);
    if (const Zone* const known = memo_.find(key)) return *known;
    const uint64_t movesBefore = movesPlayed_;
    const Zone zone = checkReplies(node);
    memo_.add(key, zone, movesPlayed_ - movesBefore);
    return zone;
  }

  uint64_t movesPlayed() const { return movesPlayed_; }

 protected:
  virtual Zone checkMove(int cell, uint32_t next) = 0;
  virtual Zone checkReplies(const Node& node) = 0;

  /// In Renju the prover passes where the next node is the opponent's.
  virtual Zone checkPass(uint32_t next) = 0;
  virtual Zone checkBlockade(const Node& node) = 0;

  /// Plays a move until `takeBack`. It must not lose the game for the prover.
  Result play(int cell) {
    if (!position_.isOpen(game_.cellAt(cell)))
      reject(toString(game_.cellAt(cell)) + " cannot be played");
    ++movesPlayed_;
    const Result result = referee::play(position_, game_.cellAt(cell));
    count(cell, 1);
    if (result == winFor(opponent(prover_))) reject("the game is lost");
    return result;
  }
  void takeBack(int cell) {
    count(cell, -1);
    position_.takeBack(game_.cellAt(cell));
  }

  /// The first cell, by column, on which the prover would complete a run; or -1.
  int findWinningCell() const {
    std::optional<Cell> first;
    windows_.forEach(prover_, 1, [&](const Window& window) {
      for (const int index : window) {
        const Cell cell = game_.cellAt(index);
        if (position_.isOpen(cell) && referee::winsAt(position_, cell, prover_))
          first = std::min(cell, first.value_or(cell));
      }
    });
    return first ? game_.indexOf(*first) : -1;
  }

  Stone stoneAt(int cell) const { return position_.at(game_.cellAt(cell)); }

  [[noreturn]] void reject(const std::string& cause) const {
    throw Error(std::string("the strategy for ") + letterOf(prover_) + " fails at " +
                toFen(position_) + ": " + cause);
  }

  const Certificate& certificate_;
  const Game& game_ = certificate_.position.game();
  Position position_;
  const Side prover_;
  Windows windows_{game_};

  /// The opponent's passes on the way here.
  int passes_ = 0;

 private:
  int winningCell() const {
    const int cell = findWinningCell();
    if (cell < 0) reject("it has no answer");
    return cell;
  }

  Zone checkMirror(const Node& node) {
    const Position original = position_;
    const auto image = [&](int cell) { return transform(game_, node.value, game_.cellAt(cell)); };
    countAll(-1);
    for (int cell = 0; cell < game_.cellCount(); ++cell) {
      position_.put(image(cell), original.at(game_.cellAt(cell)));
    }
    countAll(1);
    const Zone mirrored = check(node.next);
    countAll(-1);
    position_ = original;
    countAll(1);
    Zone zone = mirrored;
    for (size_t level = 0; level < zone.levels.size(); ++level) {
      for (int cell = 0; cell < game_.cellCount(); ++cell) {
        zone.levels[level][cell] = mirrored.levels[level][game_.indexOf(image(cell))];
      }
    }
    return zone;
  }

  /// Adds the cell's stone to the windows and to `packedStones_`, or with `sign` -1 takes it away.
  void count(int cell, int sign) {
    const Stone stone = stoneAt(cell);
    if (stone == Stone::kNone) return;
    windows_.add(cell, stone == stoneOf(kX) ? kX : kO, sign);
    packedStones_[cell / 4] ^= static_cast<int>(stone) << cell % 4 * 2;
  }
  void countAll(int sign) {
    for (int cell = 0; cell < game_.cellCount(); ++cell) count(cell, sign);
  }

  std::string packedStones_ = std::string((game_.cellCount() + 3) / 4, '\0');

  /// By the position, the node and the passes, with the opponent to move.
  Memo<Zone> memo_;
  uint64_t movesPlayed_ = 0;
};

/// Each throws Error unless the strategy wins, or avoids a loss; and returns the moves it played.
uint64_t checkWin(const Certificate& certificate, Side prover, uint32_t root);
uint64_t checkHold(const Certificate& certificate, Side prover, uint32_t root);

}  // namespace kinrow::verify
