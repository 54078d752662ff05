#include "engine/records/legacy_text.h"

#include <algorithm>
#include <cstdint>

#include "engine/base/text.h"
#include "engine/platform/charset.h"

namespace kinrow::records {
namespace {

/// Western words have accents among plain letters. Russian ones are mostly small letters, which
/// Windows-1251 keeps at 0xe0 and above. uchardet and ICU need more text than a name has: they
/// misread nearly every Chinese one.
std::string likeliestCharset(std::string_view text) {
  const auto countFrom = [&](uint8_t lowest) {
    return std::ranges::count_if(text, [&](char c) { return static_cast<uint8_t>(c) >= lowest; });
  };
  const auto isHigh = [](char c, bool /*unused*/) { return static_cast<uint8_t>(c) >= 0x80; };
  const bool hasLongRun = std::search_n(text.begin(), text.end(), 4, true, isHigh) != text.end();
  if (!hasLongRun && std::ranges::any_of(text, isLetter)) return "WINDOWS-1252";
  const auto high = countFrom(0x80);
  const bool isRussian = high >= 3 && countFrom(0xc0) == high && 3 * countFrom(0xe0) >= 2 * high;
  return isRussian ? "WINDOWS-1251" : "GB18030";
}

}  // namespace

std::string decodeLegacy(std::string_view raw, std::string_view declared) {
  for (const std::string& charset : {std::string(trim(declared)), likeliestCharset(raw)}) {
    Converted converted = toUtf8(raw, charset);
    if (converted.used == raw.size() && isUtf8(converted.text)) return std::move(converted.text);
  }
  return toUtf8(raw, "ISO-8859-1").text;
}

std::string legacyCharsetOf(std::string_view raw, std::string_view declared) {
  const std::string charset(trim(declared));
  const Converted converted = toUtf8(raw, charset);
  const bool isUtf8Declared = startsWithIgnoringCase(charset, "utf");
  const bool fits = converted.used == raw.size() && isUtf8(converted.text);
  return !charset.empty() && !isUtf8Declared && fits ? charset : likeliestCharset(raw);
}

}  // namespace kinrow::records
