#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/game/result.h"

// The lines, words and numbers of a record's text.

namespace kinrow::records {

/// A cursor over the lines that are not blank. A copy looks ahead.
class TextLines {
 public:
  explicit TextLines(std::string_view text) : rest_(text) { advance(); }

  bool atEnd() const { return line_.empty(); }
  void advance();

  /// Trimmed; empty at the end.
  std::string_view text() const { return line_; }
  size_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::string_view line_;
  size_t number_ = 0;
};

/// Up to a `#` or `;`, trimmed.
std::string_view withoutComment(std::string_view line);

std::string_view leadingDigits(std::string_view text);

/// The result that `1-0`, `0-1`, `1/2-1/2` or `*` stands for.
std::optional<Result> resultOfToken(std::string_view token);

/// Takes `12.`, `12...`, `12)` or `12:` off the front of a word, and returns the number.
std::optional<int64_t> takeMoveNumber(std::string_view& word);

/// The line's numbers, or none if it holds anything but numbers and separators.
std::vector<int64_t> integersOf(std::string_view line, std::string_view separators);

}  // namespace kinrow::records
