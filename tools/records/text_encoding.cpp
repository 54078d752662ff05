#include "tools/records/text_encoding.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/platform/charset.h"

namespace kinrow::records {
namespace {

bool isAscii(char c) {
  return static_cast<uint8_t>(c) < 0x80;
}

/// Western words have accents among plain letters. Russian ones are mostly small letters, which
/// Windows-1251 keeps at 0xe0 and above.
std::string likeliestCharset(std::string_view text) {
  const auto countFrom = [&](uint8_t lowest) {
    return std::ranges::count_if(text, [&](char c) { return static_cast<uint8_t>(c) >= lowest; });
  };
  const auto isHigh = [](char c, bool /*unused*/) { return !isAscii(c); };
  const bool hasLongRun = std::search_n(text.begin(), text.end(), 4, true, isHigh) != text.end();
  if (!hasLongRun && std::ranges::any_of(text, isLetter)) return "WINDOWS-1252";
  const auto high = countFrom(0x80);
  const bool isRussian = high >= 3 && countFrom(0xc0) == high && 3 * countFrom(0xe0) >= 2 * high;
  return isRussian ? "WINDOWS-1251" : "GB18030";
}

std::string decodeLegacy(std::string_view raw, std::string_view declared) {
  for (const std::string& charset : {std::string(trim(declared)), likeliestCharset(raw)}) {
    if (auto text = toUtf8(raw, charset); text && isUtf8(*text)) return std::move(*text);
  }
  return toUtf8(raw, "ISO-8859-1").value_or("");
}

/// Without a mark, UTF-16 shows by the zero byte of a first character that is ASCII.
std::optional<std::string> utf16Charset(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0)) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0)) return "UTF-16BE";
  return std::nullopt;
}

/// The length of the control character or non-character that starts the text, or 0.
size_t unprintableLength(std::string_view text) {
  const auto first = static_cast<uint8_t>(text[0]);
  if ((first < ' ' && first != '\n') || first == 0x7f) return 1;
  if (first == 0xc2 && static_cast<uint8_t>(text[1]) < 0xa0) return 2;
  return text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf") ? 3 : 0;
}

}  // namespace

bool isUtf8(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const auto lead = static_cast<uint8_t>(text[at++]);
    if (lead < 0x80) continue;
    const int length = std::countl_one(lead);
    if (length < 2 || length > 4) return false;
    uint32_t code = lead & (0x7f >> length);
    for (int count = 1; count < length; ++count, ++at) {
      if (at == text.size() || (text[at] & 0xc0) != 0x80) return false;
      code = code << 6 | (text[at] & 0x3f);
    }
    const uint32_t lowest = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    if (code < lowest || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return false;
  }
  return true;
}

std::string normalizeText(std::string_view bytes) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  constexpr std::string_view kPadding("\0\x1a", 2);  // DOS ends a file with Ctrl-Z
  const std::optional<std::string> charset = utf16Charset(bytes);
  const std::optional<std::string> wide = charset ? toUtf8(bytes, *charset) : std::nullopt;
  if (wide) bytes = *wide;
  bytes = bytes.substr(0, bytes.find_last_not_of(kPadding) + 1);
  if (bytes.find('\0') != std::string_view::npos) {
    throw Error("this is not a text file, so it is no game record that Kinrow reads");
  }

  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    // Files that were joined have a mark at each seam.
    if (bytes.starts_with(kByteOrderMark)) {
      bytes.remove_prefix(kByteOrderMark.size());
      continue;
    }
    text += bytes[0] == '\r' ? '\n' : bytes[0];
    bytes.remove_prefix(bytes.starts_with("\r\n") ? 2 : 1);
  }
  return text;
}

std::string readableText(std::string_view raw, std::string_view charset) {
  const std::string decoded = isUtf8(raw) ? std::string(raw) : decodeLegacy(raw, charset);
  std::string text;
  for (std::string_view rest = decoded; !rest.empty();) {
    const size_t length = unprintableLength(rest);
    text += length > 0 ? ' ' : rest[0];
    rest.remove_prefix(std::max<size_t>(length, 1));
  }
  return std::string(trim(text));
}

std::string readableName(std::string_view raw, std::string_view charset) {
  std::string name = readableText(raw, charset);
  std::ranges::replace(name, '\n', ' ');
  return name == "?" ? "" : name;
}

std::string escapeMarkup(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      case '\'': escaped += "&#39;"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

}  // namespace kinrow::records
