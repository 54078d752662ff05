#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/ruled_opening.h"
#include "engine/records/game_record.h"

// The file that `kinrow match --out` writes: JSON Lines, one game a line.
namespace kinrow::records {

constexpr uint64_t kMaxMatchGames = 100'000'000;
constexpr size_t kMaxMatchEngines = 64;

/// Why a game ended. The first three are the rules' doing, and the rest are forfeits.
enum class Ending : uint8_t {
  kLine,
  kNoMoves,
  kForbiddenMove,
  kIllegalMove,
  kTime,
  kHang,
  kCrash,
  kFlood,
  kProtocol,
};

constexpr std::array<std::string_view, 9> kEndingNames{"line",         "no moves", "forbidden move",
                                                       "illegal move", "time",     "hang",
                                                       "crash",        "flood",    "protocol"};

constexpr std::string_view nameOf(Ending ending) {
  return kEndingNames[static_cast<size_t>(ending)];
}
constexpr bool isForfeit(Ending ending) {
  return ending >= Ending::kIllegalMove;
}

struct MatchGame {
  /// The same in all games of one match, whichever shard or run played them.
  std::string matchId;

  /// The names of all the match's engines, in the order given.
  std::vector<std::string> engines;

  /// From 1. An odd game and the next share an opening, with the sides exchanged.
  uint64_t number = 0;

  /// Its moves begin with the opening's, and its comment says how it ended.
  GameRecord record;
  Ending ending = Ending::kLine;

  /// If the game began under an opening rule: its steps, whose stones are the opening.
  std::optional<RuledOpening> ruledOpening{};

  /// The time taken over each move after the opening.
  std::vector<std::chrono::microseconds> times;

  /// The colour that the engine which began as x ended with.
  Side openerSide() const { return ruledOpening ? ruledOpening->openerSide() : kX; }

  size_t openingPlies() const { return record.moves.size() - times.size(); }
};

/// One line, with its line end.
std::string toMatchLine(const MatchGame& game);

/// Whether the text begins as a match file's lines do.
bool looksLikeMatchLine(std::string_view text);

/// Throws Error for a damaged line, a later version, or a result that the referee disputes.
MatchGame parseMatchLine(std::string_view line);

/// Visits the games in constant memory. Returns false if it passed over a half-written last line,
/// as a kill leaves behind. For any other damage it throws an Error that names the line.
bool readMatchFile(const std::string& path, const std::function<void(const MatchGame&)>& visit);

}  // namespace kinrow::records
