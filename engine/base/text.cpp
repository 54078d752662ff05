#include "engine/base/text.h"

#include <algorithm>
#include <charconv>

#include "engine/base/error.h"

namespace kinrow {

std::string toLower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = toLower(c);
  return lower;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return toLower(x) == toLower(y); });
}

bool startsWithIgnoringCase(std::string_view text, std::string_view prefix) {
  return equalsIgnoringCase(text.substr(0, prefix.size()), prefix);
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> splitWords(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  size_t start = text.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const size_t end = text.find_first_of(separators, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return words;
}

std::vector<std::string_view> splitFields(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    fields.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  fields.push_back(text);
  return fields;
}

std::optional<int64_t> toInteger(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && isDigit(text[1])) text.remove_prefix(1);
  int64_t value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, failure] = std::from_chars(text.data(), last, value);
  if (failure != std::errc() || end != last) return std::nullopt;
  return value;
}

int64_t parseInteger(std::string_view what, std::string_view text, int64_t min, int64_t max) {
  const std::optional<int64_t> value = toInteger(text);
  if (value && *value >= min && *value <= max) return *value;
  throw Error(std::string(what) + " must be a whole number from " + std::to_string(min) + " to " +
              std::to_string(max) + ", not " + quote(text));
}

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 60;
  std::string quoted(1, '\'');
  for (const char c : text.substr(0, kLongest)) quoted += c >= ' ' && c <= '~' ? c : '?';
  return quoted + (text.size() > kLongest ? "...'" : "'");
}

std::string quotePath(std::string_view path) {
  constexpr size_t kLongestPath = 4096;
  std::string quoted(1, '\'');
  for (const char c : path.substr(0, kLongestPath)) {
    quoted += static_cast<unsigned char>(c) < ' ' ? '?' : c;
  }
  return quoted + "'";
}

}  // namespace kinrow
