#include "engine/records/text_encoding.h"

#include <algorithm>
#include <cstdint>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/text_decoder.h"
#include "engine/records/legacy_text.h"

namespace kinrow::records {
namespace {

/// The length of the control character or non-character that starts the text, or 0.
size_t unprintableLength(std::string_view text) {
  const auto first = static_cast<uint8_t>(text[0]);
  if ((first < ' ' && first != '\n') || first == 0x7f) return 1;
  if (first == 0xc2 && static_cast<uint8_t>(text[1]) < 0xa0) return 2;
  return text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf") ? 3 : 0;
}

}  // namespace

std::string normalizeText(std::string_view bytes, const std::string& charset) {
  constexpr std::string_view kPadding("\0\x1a", 2);  // DOS ends a file with Ctrl-Z
  std::string text = decodeText(bytes, charset);
  text.resize(text.find_last_not_of(kPadding) + 1);
  if (text.find('\0') != std::string::npos) {
    throw Error("this is not a text file, so it is no game record that Kinrow reads");
  }

  size_t kept = 0;
  for (std::string_view rest = text; !rest.empty();) {
    // Files that were joined have a mark at each seam.
    if (rest.starts_with(kUtf8ByteOrderMark)) {
      rest.remove_prefix(kUtf8ByteOrderMark.size());
      continue;
    }
    const char next = rest[0] == '\r' ? '\n' : rest[0];
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
    text[kept++] = next;
  }
  text.resize(kept);
  return text;
}

std::string printableText(std::string_view utf8) {
  std::string text;
  while (!utf8.empty()) {
    const size_t length = unprintableLength(utf8);
    text += length > 0 && utf8[0] != '\t' ? ' ' : utf8[0];
    utf8.remove_prefix(std::max<size_t>(length, 1));
  }
  return text;
}

std::string readableText(std::string_view raw, std::string_view charset) {
  std::string text = printableText(isUtf8(raw) ? raw : decodeLegacy(raw, charset));
  std::ranges::replace(text, '\t', ' ');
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
