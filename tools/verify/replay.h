#pragma once

#include <bitset>
#include <unordered_map>

#include "engine/base/error.h"
#include "engine/game/notation.h"
#include "engine/game/referee.h"
#include "engine/game/symmetry.h"
#include "tools/verify/certificate.h"

namespace kinrow::verify {

/// By Game::indexOf.
using Cells = std::bitset<kMaxCells>;

/// K cells in a row, by Game::indexOf.
using Window = std::vector<int>;

/// Plays one side's strategy against every reply. Checking a node gives a Zone, which says what
/// further enemy stones the strategy could bear; a Zone that is made by default can bear none.
template <class Zone>
class Replay {
 public:
  Replay(const Certificate& certificate, Side prover)
      : certificate_(certificate), position_(certificate.position), prover_(prover) {
    for (int index = 0; index < game_.cellCount(); ++index) {
      for (const Cell step : kDirections) {
        Window window;
        for (Cell cell = game_.cellAt(index);
             game_.contains(cell) && std::ssize(window) < game_.k(); cell = cell + step) {
          window.push_back(game_.indexOf(cell));
        }
        if (std::ssize(window) == game_.k()) windows_.push_back(window);
      }
    }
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

    const std::string key = packedStones();
    if (const auto known = proved_.find(key); known != proved_.end()) return known->second;
    const Zone zone = checkReplies(node);
    constexpr size_t kMostBytes = size_t{1} << 30;
    if (proved_.size() * (sizeof(Zone) + key.size() + 64) > kMostBytes) {
      throw Error("the proof has more positions than fit in the limit of 1024 MB");
    }
    return proved_[key] = zone;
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
    if (result == winFor(opponent(prover_))) reject("the game is lost");
    return result;
  }
  void takeBack(int cell) { position_.takeBack(game_.cellAt(cell)); }

  /// A cell on which the prover would complete a run, or -1.
  int findWinningCell() const {
    for (const Cell cell : position_.openCells()) {
      if (referee::winsAt(position_, cell, prover_)) return game_.indexOf(cell);
    }
    return -1;
  }

  Stone stoneAt(int cell) const { return position_.at(game_.cellAt(cell)); }

  /// Calls visit(window, gaps) for each window without a stone of the prover.
  template <class Visit>
  void forEachEnemyWindow(Visit visit) const {
    std::array<Stone, kMaxCells> stones{};
    for (int cell = 0; cell < game_.cellCount(); ++cell) stones[cell] = stoneAt(cell);
    for (const Window& window : windows_) {
      int gaps = 0;
      bool blocked = false;
      for (const int cell : window) {
        gaps += stones[cell] == Stone::kNone ? 1 : 0;
        blocked = blocked || stones[cell] == stoneOf(prover_);
      }
      if (!blocked) visit(window, gaps);
    }
  }

  [[noreturn]] void reject(const std::string& cause) const {
    throw Error(std::string("the strategy for ") + letterOf(prover_) + " fails at " +
                toFen(position_) + ": " + cause);
  }

  const Certificate& certificate_;
  const Game& game_ = certificate_.position.game();
  Position position_;
  const Side prover_;
  std::vector<Window> windows_;

 private:
  int winningCell() const {
    const int cell = findWinningCell();
    if (cell < 0) reject("it has no answer");
    return cell;
  }

  Zone checkMirror(const Node& node) {
    const Position original = position_;
    const auto image = [&](int cell) { return transform(game_, node.value, game_.cellAt(cell)); };
    for (int cell = 0; cell < game_.cellCount(); ++cell) {
      position_.put(image(cell), original.at(game_.cellAt(cell)));
    }
    const Zone mirrored = check(node.next);
    position_ = original;
    Zone zone = mirrored;
    for (size_t level = 0; level < zone.levels.size(); ++level) {
      for (int cell = 0; cell < game_.cellCount(); ++cell) {
        zone.levels[level][cell] = mirrored.levels[level][game_.indexOf(image(cell))];
      }
    }
    return zone;
  }

  std::string packedStones() const {
    std::string packed((game_.cellCount() + 3) / 4, '\0');
    for (int cell = 0; cell < game_.cellCount(); ++cell) {
      packed[cell / 4] |= static_cast<int>(stoneAt(cell)) << cell % 4 * 2;
    }
    return packed;
  }

  /// The positions with the opponent to move that are proved already.
  std::unordered_map<std::string, Zone> proved_;
  uint64_t movesPlayed_ = 0;
};

/// Each throws Error unless the strategy wins, or avoids a loss; and returns the moves it played.
uint64_t checkWin(const Certificate& certificate, Side prover, uint32_t root);
uint64_t checkHold(const Certificate& certificate, Side prover, uint32_t root);

}  // namespace kinrow::verify
