#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/result.h"

namespace kinrow::records {

/// The text with ASCII for what an East Asian keyboard or a web page puts in its place, such as
/// full-width commas and no-break spaces, and without invisible marks.
std::string plainTyping(std::string_view text);

/// One line of a move list, without its numbers, comments and result.
struct TypedLine {
  std::vector<std::string> words;
  std::optional<int64_t> firstNumber;
  std::optional<Result> result;
};

/// Among cells, a bare number is taken to count the moves, unless `keepsBareNumbers`.
TypedLine splitTypedLine(std::string_view text, bool keepsBareNumbers = false);

/// Up to a `#`, trimmed.
std::string_view beforeRemark(std::string_view line);

}  // namespace kinrow::records
