// Games of one line each, in pairs of numbers: Piskvork's offsets from the centre, or Gomocup's
// cells.

#include "engine/records/pair_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/formats.h"
#include "engine/records/replay.h"
#include "engine/records/tokens.h"

namespace kinrow::records {
namespace {

constexpr std::string_view kPairSeparators = ", \t";

bool anyLineShowsOffsets(std::string_view text) {
  for (TextLines lines(text); !lines.atEnd(); lines.advance()) {
    if (showsOffsets(withoutComment(lines.text()))) return true;
  }
  return false;
}

GameRecord readAsOffsets(std::string_view line, const Reading& reading) {
  Replay replay{GameState(reading.gameFor({.usualSize = kPiskvorkSize}))};
  replay.playOffsets(line, kPairSeparators);
  return replay.finish();
}

GameRecord readAsCells(std::string_view line, const Reading& reading) {
  GameClues clues;
  const auto isBeyond = [&](int64_t number) { return number >= clues.usualSize.width; };
  if (std::ranges::any_of(integersOf(line, kPairSeparators), isBeyond))
    clues.usualSize = kPiskvorkSize;
  Replay replay{GameState(reading.gameFor(clues))};
  replay.playCells(line, kPairSeparators);
  return replay.finish();
}

std::string describeBeginning(const GameRecord& record) {
  constexpr size_t kShownMoves = 3;
  const auto shown = std::span(record.moves).first(std::min(record.moves.size(), kShownMoves));
  return fmt::format("{}{} on {}", toString(shown),
                     shown.size() < record.moves.size() ? " ..." : "", record.game().shape());
}

/// Whatever fits as offsets fits as cells too.
GameRecord readEitherWay(std::string_view line, const Reading& reading) {
  GameRecord cells = readAsCells(line, reading);
  GameRecord offsets;
  try {
    offsets = readAsOffsets(line, reading);
  } catch (const Error&) {
    return cells;
  }
  throw Error(
      fmt::format("the pairs can be offsets from the centre ({}) or cells counted from 0 at the "
                  "top left ({}); add --pairs offsets or --pairs cells",
                  describeBeginning(offsets), describeBeginning(cells)));
}

}  // namespace

bool isEachWordAPair(std::string_view line) {
  const auto isPair = [](std::string_view word) { return integersOf(word, ",").size() == 2; };
  return std::ranges::all_of(splitWords(line), isPair);
}

/// Only offsets have a sign or a comma between two pairs, and no game begins in the corner.
bool showsOffsets(std::string_view line) {
  return line.find('-') != std::string_view::npos || line.starts_with("0,0") ||
         line.find(", ") != std::string_view::npos;
}

GameRecord readPairLine(std::string_view line, const ReadSettings& settings) {
  const RecordVisitor nobody;
  const Reading reading(settings, nobody);
  if (settings.pairs == ReadSettings::kOffsets) return readAsOffsets(line, reading);
  if (settings.pairs == ReadSettings::kCells) return readAsCells(line, reading);
  return readEitherWay(line, reading);
}

bool looksLikePairs(std::string_view text) {
  TextLines lines(text);
  while (!lines.atEnd() && withoutComment(lines.text()).empty()) lines.advance();
  const std::string_view line = withoutComment(lines.text());
  if (integersOf(line, kPairSeparators).empty() || line.find(',') == std::string_view::npos)
    return false;
  // Connect Four columns may have commas too, but no sign, and no blanks that group them in pairs.
  return line.find('-') != std::string_view::npos || isEachWordAPair(line);
}

void readPairs(std::string_view text, Reading& reading) {
  ReadSettings settings = reading.settings();
  if (settings.pairs == ReadSettings::kUnknown && anyLineShowsOffsets(text))
    settings.pairs = ReadSettings::kOffsets;
  for (TextLines lines(text); !lines.atEnd(); lines.advance()) {
    const std::string_view line = withoutComment(lines.text());
    reading.at(lines.number());
    if (!line.empty()) reading.deliver([&] { return readPairLine(line, settings); });
  }
}

}  // namespace kinrow::records
