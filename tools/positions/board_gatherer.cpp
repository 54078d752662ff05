#include "tools/positions/board_gatherer.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/board_reader.h"
#include "engine/records/position_reader.h"
#include "engine/records/typed_line.h"

namespace kinrow {
namespace {

int64_t openBrackets(std::string_view text) {
  const auto count = [&](char c) { return std::ranges::count(text, c); };
  return count('[') + count('{') - count(']') - count('}');
}

/// Digits alone begin a board only as its column labels, or as a row of 0, 1 and 2.
bool isOnlyColumns(std::string_view line) {
  if (!std::ranges::all_of(line, isDigit)) return false;
  const bool mayBeRow =
      line.size() <= kMaxBoardSide && std::ranges::all_of(line, [](char c) { return c <= '2'; });
  return !mayBeRow && !records::isColumnLabels(line);
}

std::optional<size_t> cellsInLine(const std::string& line) {
  const std::string plain = records::plainTyping(line);
  if (trim(plain).empty()) return std::nullopt;
  const std::optional<size_t> cells = records::cellsInPictureLine(plain);
  return cells ? cells : records::cellsInListLine(plain);
}

std::optional<records::TypedPosition> positionIn(const std::string& line,
                                                 const records::ReadSettings& settings) {
  try {
    return records::readPosition(line, settings);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<InputLine> BoardGatherer::nextLine() {
  return ahead_ ? std::exchange(ahead_, std::nullopt) : input_.next();
}

bool BoardGatherer::beginsBoard(const std::string& line) const {
  // Most lines of a long stream are columns, and this spares them the rest.
  if (isOnlyColumns(line)) return false;
  if (openBrackets(line) > 0) return true;
  const std::optional<size_t> cells = cellsInLine(line);
  if (!cells) return false;
  const std::optional<Game>& game = settings_.game;
  const bool isRow = game ? *cells == static_cast<size_t>(game->width())
                          : *cells == 3 || *cells == 7 || *cells == 15 || *cells == 20;
  // Kinrow's own boards have any size, and their rows begin with a number.
  const bool isNumbered = !game && *cells > 1 && toInteger(splitWords(line)[0]) > 2;
  if (*cells != 0 && !isRow && !isNumbered) return false;
  const std::optional<records::TypedPosition> alone = positionIn(line, settings_);
  const bool hasBlanks = splitWords(line).size() > 1;
  return !alone || (!alone->isPlain && !game && !settings_.zeroBased &&
                    records::isColumnLabels(records::plainTyping(line)) &&
                    (hasBlanks || !std::ranges::all_of(line, isDigit)));
}

bool BoardGatherer::continuesBoard(const std::string& line, bool isInBrackets) const {
  if (isInBrackets) {
    return !line.starts_with("[[") &&
           (line.find_first_of(" \t[]}\"'") == 0 || line.find(',') != std::string::npos);
  }
  const std::optional<size_t> cells = cellsInLine(line);
  return cells && !records::gameOfCellCount(*cells, settings_.game);
}

std::optional<InputItem> BoardGatherer::next() {
  if (!refused_.empty()) {
    InputItem item = std::move(refused_.back());
    refused_.pop_back();
    return item;
  }
  std::optional<InputLine> line = nextLine();
  if (!line) return std::nullopt;
  if (!beginsBoard(line->text)) return InputItem{std::move(*line)};

  constexpr size_t kMostLines = 10'000;
  std::vector<InputLine> lines{*line};
  InputLine whole = *line;
  int64_t open = openBrackets(whole.text);
  const bool isInBrackets = open > 0;
  while ((open > 0 || !isInBrackets) && lines.size() < kMostLines) {
    ahead_ = input_.next();
    if (!ahead_ || !continuesBoard(ahead_->text, isInBrackets) ||
        whole.text.size() + ahead_->text.size() >= LineReader::kMaxLineBytes) {
      break;
    }
    open += openBrackets(ahead_->text);
    whole.text += '\n' + ahead_->text;
    lines.push_back(*nextLine());
  }
  if (lines.size() == 1) return InputItem{whole};

  std::string fault;
  try {
    if (records::readPosition(whole.text, settings_).state.moves().empty() || isInBrackets)
      return InputItem{whole};
  } catch (const Error& error) {
    fault = error.what();
  }
  const std::string span = fmt::format("lines {} to {}", whole.number, lines.back().number);
  std::ranges::reverse(lines);
  for (InputLine& part : lines) refused_.push_back({std::move(part), span, fault});
  return next();
}

}  // namespace kinrow
