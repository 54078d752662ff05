#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/board_reader.h"

namespace kinrow::records {
namespace {

constexpr std::string_view kOpeners = "[(";
constexpr std::string_view kBrackets = "[]()";

/// Without NumPy's `array(` before the list and `dtype=int8)` after it.
std::string_view bareList(std::string_view text) {
  for (const std::string_view call : {"array(", "np.array(", "numpy.array(", "tensor("}) {
    if (text.starts_with(call)) text.remove_prefix(call.size());
  }
  const size_t last = text.rfind(']');
  const bool isInCall = last != std::string_view::npos && text.ends_with(')');
  return isInCall ? text.substr(0, last + 1) : text;
}

std::vector<std::string_view> listItems(std::string_view row) {
  row = trim(row.substr(std::min(row.find_first_not_of(" \t\r\n,[("), row.size())));
  if (row.find(',') != std::string_view::npos) {
    if (row.ends_with(',')) row.remove_suffix(1);
    return splitFields(row, ',');
  }
  std::vector<std::string_view> items = splitWords(row);
  if (items.size() != 1 || row.find_first_not_of("012") != std::string_view::npos) return items;
  items.clear();
  for (size_t at = 0; at < row.size(); ++at) items.push_back(row.substr(at, 1));
  return items;
}

/// As in BoardRows, but with `-` for the o that is written -1.
std::optional<char> cellOfItem(std::string_view item) {
  item = trim(item);
  if (item.size() >= 2 && (item[0] == '"' || item[0] == '\'') && item.back() == item[0]) {
    item = trim(item.substr(1, item.size() - 2));
    if (item.empty() || item == "." || item == "_" || item == "-") return '.';
  }
  if (item.ends_with(".0")) item.remove_suffix(1);
  if (item.size() > 1 && item.ends_with('.')) item.remove_suffix(1);
  const std::string word = toLower(item);
  if (word == "0" || word == "-0" || word == "null" || word == "none") return '.';
  if (word == "1" || word == "x" || word == "r") return 'x';
  if (word == "2" || word == "o" || word == "y") return 'o';
  return word == "-1" ? std::optional('-') : std::nullopt;
}

BoardRows rowsOfItems(const std::vector<std::vector<std::string_view>>& items) {
  BoardRows rows;
  std::string all;
  for (const std::vector<std::string_view>& row : items) {
    rows.emplace_back();
    for (const std::string_view item : row) {
      const std::optional<char> cell = cellOfItem(item);
      if (!cell) throw Error("a cell of the board must be 0, 1, 2 or -1, not " + quote(trim(item)));
      all += *cell;
      rows.back() += *cell == '-' ? 'o' : *cell;
    }
  }
  if (all.find('-') != std::string::npos && all.find('o') != std::string::npos)
    throw Error("the board has both 2 and -1 for o");
  return rows;
}

}  // namespace

std::optional<size_t> cellsInListLine(std::string_view line) {
  size_t count = 0;
  for (const std::string_view row : splitWords(bareList(trim(line)), kBrackets)) {
    const std::vector<std::string_view> items = listItems(row);
    if (!std::ranges::all_of(items, [](auto item) { return cellOfItem(item).has_value(); }))
      return std::nullopt;
    count += items.size();
  }
  return count;
}

std::optional<Position> readCellList(std::string_view text, const std::optional<Game>& game,
                                     bool zeroBased) {
  // A semicolon ends a row, but between the cells of a spreadsheet's lines it stands for a comma.
  std::string list(bareList(text));
  if (list.find('\n') != std::string::npos && !list.starts_with('[')) {
    std::ranges::replace(list, ';', ',');
  }
  text = list;
  const bool isBracketed = text.find_first_of(kOpeners) == 0;
  std::vector<std::vector<std::string_view>> items;
  for (const std::string_view row : splitWords(text, isBracketed ? "[]();" : "\r\n;")) {
    if (auto cells = listItems(row); !cells.empty()) items.push_back(std::move(cells));
  }
  if (items.empty()) return std::nullopt;

  const auto isCell = [](std::string_view item) { return cellOfItem(item).has_value(); };
  const auto isNoColumn = [&](std::string_view item) {
    if (game && !game->hasGravity()) return toInteger(trim(item)).has_value();
    return trim(item) == "-1" || (trim(item) == "0" && !zeroBased);
  };
  const auto mayBeMove = [](std::string_view item) {
    return item.find('.') == std::string_view::npos;
  };
  const bool isAllCells =
      std::ranges::all_of(items, [&](const auto& row) { return std::ranges::all_of(row, isCell); });
  const bool isFlat = items.size() == 1;
  const bool isBoard =
      isFlat ? ((isAllCells || (isBracketed && !mayBeMove(items[0][0]))) &&
                gameOfCellCount(items[0].size(), game)) ||
                   (isBracketed && std::ranges::any_of(items[0], isNoColumn))
             : (isBracketed && isCell(items[0][0])) || (isAllCells && items[0].size() > 1);
  if (!isBoard) return std::nullopt;
  const auto count = [&](char c) { return std::ranges::count(text, c); };
  if (count('[') != count(']') || count('(') != count(')'))
    throw Error("the board's brackets do not match");
  return positionOfRows(rowsOfItems(items), std::nullopt, game);
}

}  // namespace kinrow::records
