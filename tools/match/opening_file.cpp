#include "tools/match/opening_file.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/board/game_state.h"
#include "engine/game/notation.h"
#include "engine/io/text_file.h"
#include "engine/records/pair_reader.h"
#include "engine/records/replay.h"

namespace kinrow::match {
namespace {

/// Piskvork writes commas, and a spreadsheet may save any of these.
constexpr std::string_view kNumberSeparators = ",;\t ";

/// Under gravity, numbers between commas are columns.
bool isAllNumbers(std::string_view text, const Game& game) {
  return !game.hasGravity() && text.find_first_of(",;\t") != std::string_view::npos &&
         splitWords(text, std::string(kNumberSeparators) + "0123456789-").empty();
}

/// Cells come only as `7,7 6,6`, so a spreadsheet's row is of offsets too.
bool mustBeOffsets(std::string_view text) {
  return records::showsOffsets(text) || !records::isEachWordAPair(text);
}

GameState playPairs(std::string_view text, const Game& game, Pairs pairs) {
  records::ReadSettings settings{game};
  settings.pairs = pairs == Pairs::kUnknown && mustBeOffsets(text) ? Pairs::kOffsets : pairs;
  std::string line(text);
  std::ranges::replace(line, ';', ',');
  return records::finalState(records::readPairLine(line, settings));
}

/// Pairs that wait for a later line to tell how they are read.
struct WaitingLine {
  std::string text;
  uint64_t number;
  size_t index;
};

}  // namespace

Position Opening::start(const Game& game) const {
  return fen.empty() ? Position(game) : parseBoard(fen, game);
}

RuledOpening Opening::under(OpeningRule rule, const Game& game) const {
  if (!fen.empty())
    throw Error("under an opening rule, an opening is a list of moves and not a board");
  RuledOpening opening(rule, game);
  if (!moves.empty()) opening.play({OpeningAction::kPreset, moves});
  return opening;
}

Opening parseOpening(std::string_view text, const Game& game, Pairs pairs) {
  const GameState state =
      isAllNumbers(text, game) ? playPairs(text, game, pairs) : GameState::parse(text, game);
  if (state.isOver()) throw Error("the game is already over");
  const Position start = state.start();
  return {start == Position(game) ? "" : toFen(start), state.moves()};
}

std::vector<Opening> readOpenings(const std::string& path, const Game& game, Pairs pairs,
                                  const std::function<void(const Opening&)>& vet) {
  std::vector<Opening> openings;
  std::vector<WaitingLine> waiting;
  const auto read = [&](std::string_view line, size_t index) {
    openings[index] = parseOpening(line, game, pairs);
    vet(openings[index]);
  };
  forEachNumberedLine(path, [&](std::string_view line, uint64_t number) {
    line = trim(line.substr(0, line.find('#')));
    if (line.find_first_not_of(kNumberSeparators) == std::string_view::npos) return;
    if (openings.size() == kMaxOpenings) {
      throw Error(fmt::format("a file may hold at most {} openings", kMaxOpenings));
    }
    openings.emplace_back();
    if (pairs == Pairs::kUnknown && isAllNumbers(line, game)) {
      if (!mustBeOffsets(line))
        return waiting.push_back({std::string(line), number, openings.size() - 1});
      pairs = Pairs::kOffsets;
    }
    read(line, openings.size() - 1);
  });
  for (const WaitingLine& line : waiting) {
    try {
      read(line.text, line.index);
    } catch (const Error& error) {
      throw errorInLine(path, line.number, error);
    }
  }
  if (openings.empty()) throw Error(quotePath(path) + " holds no opening");
  return openings;
}

}  // namespace kinrow::match
