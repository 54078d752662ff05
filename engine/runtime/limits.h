#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/game/cell.h"

namespace kinrow {

using Milliseconds = std::chrono::milliseconds;

enum class Goal : uint8_t {
  kBestMove,  ///< ends at a limit, or as soon as the best move is proved
  kOutcome,   ///< proves win, draw or loss; uses no estimate
  kDistance,  ///< as kOutcome, and the length of the game too
};

/// The threats that a win may consist of.
enum class Threats : uint8_t {
  kVcf,  ///< victory by continuous fours
  kVct,  ///< victory by continuous threats: fours and threes
};

/// A fixed slice of a long job: slice 1 of 3 takes the items 1, 4, 7 and so on, counted from 0.
struct Shard {
  uint64_t index = 0;
  uint64_t count = 1;

  bool includes(uint64_t item) const { return item % count == index; }
};

/// What one search is asked for. The first limit that is reached ends it. Any value is safe: a
/// limit of zero or less gives a legal move at once.
struct Limits {
  Goal goal = Goal::kBestMove;

  std::array<std::optional<Milliseconds>, 2> timeLeft;  ///< by Side
  std::array<Milliseconds, 2> increment{};
  std::optional<int> movesToGo;

  /// Without a clock, the time to use. With one, the most that the move may take.
  std::optional<Milliseconds> moveTime;
  std::optional<int> depth;
  std::optional<uint64_t> nodes;

  /// Ends the search once it sees a win within this many plies.
  std::optional<int> matePlies;

  /// Holds the result back until the search is stopped.
  bool infinite = false;

  /// As `infinite` until Engine::ponderHit, which starts the clock.
  bool ponder = false;

  /// For a proof: only the position's value is wanted, so no time goes on a best move or a line.
  bool valueOnly = false;

  /// For a proof: whether to use pairings, potentials, domination, zones and symmetry.
  bool shortcuts = true;

  /// For a proof: where to write the certificate once the outcome is proved, and where to keep the
  /// work so far. Empty for none. A file of another kind is refused, unless `force` is set.
  std::string certificateFile;
  std::string checkpointFile;
  bool force = false;

  /// Is told if a checkpoint cannot be written, which does not end the proof.
  std::function<void(const std::string&)> onWarning;

  /// Whether a line may have a pass. If not, it ends before one, unless it must begin with one.
  bool mayPass = true;

  /// A referee draws the game once it has this many stones. Estimates heed that; verdicts do not.
  std::optional<int> mostStones;

  /// The moves to choose from; all if empty.
  std::vector<Cell> searchMoves;

  /// Stops the search when set. A signal handler may set it.
  const std::atomic<bool>* cancel = nullptr;

  /// Engine::search calls it on its own thread every few hundred nodes, so that a caller with no
  /// other thread can set `cancel`. It must not throw.
  std::function<void()> onPoll;

  /// For a proof: looks for such a win of the side to move and nothing else. With kDistance, it
  /// then looks for the shortest.
  std::optional<Threats> only;

  /// For a proof on a large board: where the deep solver keeps its work, other journals to take
  /// into that, and the slice of the defender's first replies to work on.
  std::string journalFile;
  std::vector<std::string> joinedJournals;
  Shard shard;

  /// Whether a book's winning strategy counts. Its wins are far too long to judge a player by.
  bool usesStrategyBook = true;
};

}  // namespace kinrow
