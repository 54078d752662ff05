#pragma once

// Kinrow's public interface. Games, positions and moves are text, in the forms that the command
// line takes. Bad input throws std::runtime_error, whose message names the cause, and changes
// nothing.

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kinrow {

/// Such as "1.1.0".
std::string_view version();

enum class Status : uint8_t { kOngoing, kXWins, kOWins, kDraw };

/// A game in progress or over.
class Board {
 public:
  /// As in Board("connect4", "4453") or Board("mnk:4x4:3", "x3/4/4/3o x").
  explicit Board(std::string_view game, std::string_view position = "startpos");
  Board(const Board& other);
  Board& operator=(const Board& other);
  ~Board();

  /// Plays one move or several.
  void play(std::string_view moves);
  void undo();

  std::string game() const;
  std::string fen() const;

  /// 'x' or 'o'.
  char toMove() const;
  Status status() const;
  std::vector<std::string> legalMoves() const;
  std::vector<std::string> winningLine() const;

 private:
  friend class Searcher;
  struct Private;
  std::unique_ptr<Private> private_;
};

/// What is proved for the side to move. It is never an estimate.
enum class Proved : uint8_t { kUnknown, kWin, kLoss, kDraw };

struct SearchLine {
  /// The move, and the play that is expected after it.
  std::vector<std::string> moves;

  /// An estimate: 200 points multiply the odds of winning by e, and 30000 - p is a win in p plies.
  int score = 0;
  Proved proved = Proved::kUnknown;

  /// The length of the game under best play, if that is proved.
  std::optional<int> plies;
};

struct SearchResult {
  /// Best first. None only if the game is over.
  std::vector<SearchLine> lines;
  Proved proved = Proved::kUnknown;
  int depth = 0;
  uint64_t nodes = 0;
  std::chrono::milliseconds elapsed{};
};

/// Without any limit, a search runs until its answer is proved or it is stopped.
struct SearchLimits {
  std::optional<std::chrono::milliseconds> time;
  std::optional<uint64_t> nodes;
  std::optional<int> depth;

  /// Spends all the effort on a proof, and estimates nothing.
  bool solve = false;
};

struct SearcherOptions {
  int hashMegabytes = 64;
  int threads = 1;

  /// How many of the best moves get a line.
  int lines = 1;
  bool useBook = true;

  /// 0 to 20. Below 20, the seed and the position decide the mistakes.
  int skillLevel = 20;
  uint64_t seed = 0;
};

/// One engine. It shares nothing with others, so any number can search at once. `stop` may be
/// called from any thread; the other methods belong to one, and wait for a running search.
class Searcher {
 public:
  /// It must call no method of its Searcher but `stop`. What it throws ends the search.
  using Callback = std::function<void(const SearchResult&)>;

  explicit Searcher(const SearcherOptions& options = {});
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;

  /// Stops a running search.
  ~Searcher();

  /// Searches on the calling thread. Throws what any thread of the search threw.
  SearchResult search(const Board& board, const SearchLimits& limits, Callback onProgress = {});

  /// Returns at once. The callbacks run on another thread, `onDone` exactly once. If the search
  /// fails, `onDone` gets a legal move with nothing known of it.
  void start(const Board& board, const SearchLimits& limits, Callback onProgress, Callback onDone);

  /// Ends the running search within milliseconds.
  void stop();

  /// Returns once `onDone` has. Throws what made that search fail.
  void wait();

 private:
  struct Private;
  std::unique_ptr<Private> private_;
};

}  // namespace kinrow
