#include "engine/io/text_decoder.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/platform/charset.h"

namespace kinrow {
namespace {

constexpr std::string_view kLittleEndianMark = "\xff\xfe";
constexpr std::string_view kBigEndianMark = "\xfe\xff";
constexpr std::array kByteOrderMarks{kUtf8ByteOrderMark, kLittleEndianMark, kBigEndianMark};

/// Without a mark, the byte order shows in the zero half of a first character that is ASCII.
std::string utf16CharsetOf(std::string_view head) {
  if (head.size() < 2) return "";
  if (head.starts_with(kLittleEndianMark) || (head[0] != 0 && head[1] == 0)) return "UTF-16LE";
  return head.starts_with(kBigEndianMark) || (head[0] == 0 && head[1] != 0) ? "UTF-16BE" : "";
}

}  // namespace

std::string TextDecoder::decode(std::string_view bytes) {
  pending_ += bytes;
  const bool isFirst = !started_;
  if (isFirst) {
    const auto isUnfinished = [&](std::string_view mark) { return mark.starts_with(pending_); };
    if (std::ranges::any_of(kByteOrderMarks, isUnfinished)) return "";
    started_ = true;
    charset_ = utf16CharsetOf(pending_);
    // Binary junk can begin like UTF-16.
    if (toUtf8(pending_, charset_).stoppedAtInvalid) charset_.clear();
  }

  std::string text;
  if (charset_.empty()) text = std::exchange(pending_, {});
  while (!pending_.empty()) {
    const Converted converted = toUtf8(pending_, charset_);
    text += converted.text;
    pending_.erase(0, converted.used);
    if (!converted.stoppedAtInvalid) break;
    text += "\xef\xbf\xbd";  // for half a surrogate pair
    pending_.erase(0, 2);
  }
  if (isFirst && text.starts_with(kUtf8ByteOrderMark)) text.erase(0, kUtf8ByteOrderMark.size());
  return text;
}

std::string decodeText(std::string_view bytes, const std::string& charset) {
  const auto isMark = [&](std::string_view mark) { return bytes.starts_with(mark); };
  if (charset.empty() || std::ranges::any_of(kByteOrderMarks, isMark)) {
    return TextDecoder().decode(bytes);
  }
  Converted converted = toUtf8(bytes, charset);
  if (converted.used == bytes.size()) return std::move(converted.text);
  throw Error("line " + std::to_string(std::ranges::count(converted.text, '\n') + 1) +
              " is not in the charset " + quote(charset));
}

}  // namespace kinrow
