#include "engine/base/text.h"

#include <algorithm>
#include <charconv>

#include <bit>
#include "engine/base/error.h"

namespace kinrow {
namespace {

/// Not a control character, and none that ends the line or turns the writing round.
bool isPrintable(std::string_view character) {
  const auto isBetween = [&](std::string_view first, std::string_view last) {
    return character >= first && character <= last;
  };
  return character >= " " && !isBetween("\x7f", "\xc2\x9f") &&
         !isBetween("\xe2\x80\xa8", "\xe2\x80\xae") &&  // NOLINT(misc-misleading-bidirectional)
         !isBetween("\xe2\x81\xa6", "\xe2\x81\xa9");    // NOLINT(misc-misleading-bidirectional)
}

}  // namespace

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

size_t utf8LengthOf(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return 1;
  const size_t length = std::countl_one(lead);
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t code = lead & (0x7f >> length);
  for (const char c : text.substr(1, length - 1)) {
    if ((c & 0xc0) != 0x80) return 0;
    code = code << 6 | (c & 0x3f);
  }
  const uint32_t lowest = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  return code < lowest || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0 : length;
}

bool isUtf8(std::string_view text) {
  while (const size_t length = utf8LengthOf(text)) text.remove_prefix(length);
  return text.empty();
}

std::string quote(std::string_view text) {
  constexpr int kMostCharacters = 60;
  std::string quoted(1, '\'');
  for (int count = 0; count < kMostCharacters && !text.empty(); ++count) {
    const std::string_view character = text.substr(0, utf8LengthOf(text));
    quoted += isPrintable(character) ? character : "?";
    text.remove_prefix(std::max<size_t>(character.size(), 1));
  }
  return quoted + (text.empty() ? "'" : "...'");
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
