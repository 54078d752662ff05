#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kinrow {

constexpr std::string_view kBlanks = " \t\r\n\v\f";

// These ignore the locale and accept any byte, unlike <cctype>.
constexpr bool isDigit(char c) {
  return c >= '0' && c <= '9';
}
constexpr char toLower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
}
constexpr bool isLetter(char c) {
  return toLower(c) >= 'a' && toLower(c) <= 'z';
}
constexpr bool isBlank(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

std::string toLower(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);
bool startsWithIgnoringCase(std::string_view text, std::string_view prefix);
std::string_view trim(std::string_view text);

/// The non-empty pieces between any of the separators.
std::vector<std::string_view> splitWords(std::string_view text,
                                         std::string_view separators = kBlanks);

/// Every piece between separators, the empty ones too.
std::vector<std::string_view> splitFields(std::string_view text, char separator);

/// The whole text as a decimal integer, if it is one.
std::optional<int64_t> toInteger(std::string_view text);

/// As toInteger, but throws an Error that names `what` unless the value lies in [min, max].
int64_t parseInteger(std::string_view what, std::string_view text, int64_t min, int64_t max);

/// The length of the UTF-8 character that begins the text, or 0 if none does.
size_t utf8LengthOf(std::string_view text);
bool isUtf8(std::string_view text);

/// A user's text in quotes for a message: short, and printable UTF-8 whatever it held.
std::string quote(std::string_view text);

/// A file's name in quotes for a message: whole, with only control characters replaced.
std::string quotePath(std::string_view path);

}  // namespace kinrow
