#include "engine/records/tokens.h"

#include <algorithm>

#include "engine/base/text.h"

namespace kinrow::records {

void TextLines::advance() {
  line_ = {};
  while (line_.empty() && !rest_.empty()) {
    const size_t end = std::min(rest_.find('\n'), rest_.size() - 1);
    line_ = trim(rest_.substr(0, end + 1));
    rest_.remove_prefix(end + 1);
    ++number_;
  }
}

std::string_view withoutComment(std::string_view line) {
  return trim(line.substr(0, line.find_first_of("#;")));
}

std::string_view leadingDigits(std::string_view text) {
  return text.substr(0, text.find_first_not_of("0123456789"));
}

std::optional<Result> resultOfToken(std::string_view token) {
  if (token == "1-0") return Result::kXWins;
  if (token == "0-1") return Result::kOWins;
  if (token == "1/2-1/2" || token == "½-½") return Result::kDraw;
  return token == "*" ? std::optional(Result::kOngoing) : std::nullopt;
}

std::optional<int64_t> takeMoveNumber(std::string_view& word) {
  const std::string_view digits = leadingDigits(word);
  const size_t end = std::min(word.find_first_not_of(".):", digits.size()), word.size());
  if (digits.empty() || end == digits.size()) return std::nullopt;
  word.remove_prefix(end);
  return toInteger(digits);
}

std::vector<int64_t> integersOf(std::string_view line, std::string_view separators) {
  std::vector<int64_t> numbers;
  for (const std::string_view word : splitWords(line, separators)) {
    // Callers do arithmetic on these, so the extremes are no numbers to them.
    const std::optional<int64_t> number = word.size() <= 15 ? toInteger(word) : std::nullopt;
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace kinrow::records
