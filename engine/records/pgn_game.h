#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/game_record.h"
#include "engine/records/reading.h"

// PGN as it is written, before its moves are judged; and what it says beyond the main line.
namespace kinrow::records {

struct PgnToken {
  enum Kind : uint8_t { kMove, kComment, kOpen, kClose };

  Kind kind = kMove;

  /// A move's ends in its marks, such as `?!`.
  std::string text{};
  size_t line = 0;
};

struct PgnMove {
  std::string_view text;
  size_t line = 0;
};

struct PgnGame {
  /// Names and values, in the file's order.
  std::vector<std::pair<std::string, std::string>> tags;

  /// The main line.
  std::vector<PgnMove> moves;

  /// The moves again, among the comments and the variations.
  std::vector<PgnToken> tokens;

  /// The comment after the last move, where cutechess says how the game ended.
  std::string comment;
  std::optional<Result> result;

  bool isTooLarge = false;
  bool inComment = false;
  int variationDepth = 0;

  /// The last of this name, in any letter case.
  std::string_view tag(std::string_view name) const;
};

/// The PGN tags that SGF has a property for. White is x, whom SGF calls Black.
constexpr auto kPgnTagNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Event", "EV"},
    {"Site", "PC"},
    {"Date", "DT"},
    {"Round", "RO"},
    {"WhiteElo", "BR"},
    {"BlackElo", "WR"},
    {"Annotator", "AN"},
    {"Opening", "ON"},
});

/// Goes before the name of any other property of SGF, to make a PGN tag of it.
constexpr std::string_view kSgfInPgn = "Sgf";

/// A move's marks, and SGF's property and value for them.
constexpr auto kPgnMoveMarks = std::to_array<std::array<std::string_view, 3>>({
    {"!!", "TE", "2"},
    {"??", "BM", "2"},
    {"!?", "IT", ""},
    {"?!", "DO", ""},
    {"!", "TE", "1"},
    {"?", "BM", "1"},
});

/// Puts on the root all tags but those of the players, the result, the rules and the start.
void addPgnTags(const PgnGame& pgn, GameTree& tree);

/// `record` is the main line. A variation is kept up to a word that is no move, with a warning.
GameTree treeOfPgn(const PgnGame& pgn, const GameRecord& record, Reading& reading);

bool isPlayOkGame(const PgnGame& pgn);

/// Throws Error.
GameRecord replayPlayOk(const PgnGame& pgn, Reading& reading);

}  // namespace kinrow::records
