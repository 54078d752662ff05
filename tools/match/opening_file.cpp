#include "tools/match/opening_file.h"

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/board/game_state.h"
#include "engine/game/notation.h"
#include "engine/io/text_file.h"
#include "engine/records/replay.h"

namespace kinrow::match {
namespace {

/// Piskvork writes commas, and a spreadsheet may save any of these.
constexpr std::string_view kOffsetSeparators = ",;\t ";

/// Under gravity, numbers between commas are columns.
bool looksLikeOffsets(std::string_view text, const Game& game) {
  return !game.hasGravity() && text.find_first_of(",;\t") != std::string_view::npos &&
         splitWords(text, std::string(kOffsetSeparators) + "0123456789-").empty();
}

GameState playOffsets(std::string_view text, const Game& game) {
  records::Replay replay{GameState(game)};
  replay.playOffsets(text, kOffsetSeparators);
  return replay.state();
}

}  // namespace

Position Opening::start(const Game& game) const {
  return fen.empty() ? Position(game) : parseBoard(fen, game);
}

Opening parseOpening(std::string_view text, const Game& game) {
  const GameState state =
      looksLikeOffsets(text, game) ? playOffsets(text, game) : GameState::parse(text, game);
  if (state.isOver()) throw Error("the game is already over");
  const Position start = state.start();
  return {start == Position(game) ? "" : toFen(start), state.moves()};
}

std::vector<Opening> readOpenings(const std::string& path, const Game& game,
                                  const std::function<void(const Opening&)>& vet) {
  std::vector<Opening> openings;
  forEachLine(path, [&](std::string_view line) {
    line = trim(line.substr(0, line.find('#')));
    if (line.find_first_not_of(kOffsetSeparators) == std::string_view::npos) return;
    if (openings.size() == kMaxOpenings) {
      throw Error(fmt::format("a file may hold at most {} openings", kMaxOpenings));
    }
    openings.push_back(parseOpening(line, game));
    vet(openings.back());
  });
  if (openings.empty()) throw Error(quotePath(path) + " holds no opening");
  return openings;
}

}  // namespace kinrow::match
