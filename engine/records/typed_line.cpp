#include "engine/records/typed_line.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/text.h"
#include "engine/records/tokens.h"

namespace kinrow::records {
namespace {

constexpr auto kStandIns = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"\u00a0", " "},
    {"\u3000", " "},
    {"、", ","},
    {"。", "."},
    {"−", "-"},
    {"“", "\""},
    {"”", "\""},
    {"‘", "'"},
    {"’", "'"},
    {"\u200b", ""},  // zero-width space
    {"\u20e3", ""},  // the key cap around a digit
    {"\ufe0f", ""},  // "draw this as an emoji"
    {"\ufeff", ""},
});

std::string withoutBracedComments(std::string text) {
  bool inComment = false;
  for (char& c : text) {
    const bool isHidden = inComment || c == '{';
    inComment = isHidden && c != '}';
    if (isHidden) c = ' ';
  }
  return text;
}

}  // namespace

std::string plainTyping(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const std::string_view character = text.substr(0, std::max<size_t>(utf8LengthOf(text), 1));
    text.remove_prefix(character.size());
    if (character.size() == 1) {
      plain += character;
    } else if (character >= "！" && character <= "～") {
      // The full-width forms are in ASCII's order.
      plain += static_cast<char>(' ' + (character[1] & 1) * 0x40 + (character[2] & 0x3f));
    } else {
      const auto standIn = std::ranges::find_if(
          kStandIns, [&](const auto& pair) { return pair.first == character; });
      plain += standIn == kStandIns.end() ? character : standIn->second;
    }
  }
  return plain;
}

std::string_view beforeRemark(std::string_view line) {
  return trim(line.substr(0, line.find('#')));
}

TypedLine splitTypedLine(std::string_view text, bool keepsBareNumbers) {
  const std::string plain = withoutBracedComments(plainTyping(beforeRemark(text)));
  const bool numbersCount = !keepsBareNumbers && std::ranges::any_of(plain, isLetter);
  TypedLine line;
  for (std::string_view word : splitWords(plain, " \t,;\"|")) {
    if (const std::optional<Result> result = resultOfToken(word)) {
      line.result = result;
      continue;
    }
    const bool isSecondHalf = word.find("...") != std::string_view::npos;
    std::optional<int64_t> number = takeMoveNumber(word);
    if (!number && numbersCount && toInteger(word)) number = toInteger(std::exchange(word, {}));
    if (number && !line.firstNumber && !(isSecondHalf && number == 1)) line.firstNumber = number;
    if (toInteger(word)) {
      line.words.emplace_back(word);
    } else {
      for (const std::string_view move : splitWords(word, "-_!?.")) line.words.emplace_back(move);
    }
  }
  return line;
}

}  // namespace kinrow::records
