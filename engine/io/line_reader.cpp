#include "engine/io/line_reader.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "engine/base/text.h"

namespace kinrow {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
constexpr size_t kHeadBytes = 64;

void appendUtf8(std::string& text, unsigned unit) {
  const auto append = [&](unsigned byte) { text += static_cast<char>(byte); };
  if (unit < 0x80) return append(unit);
  if (unit < 0x800) {
    append(0xc0 | unit >> 6);
  } else {
    append(0xe0 | unit >> 12);
    append(0x80 | (unit >> 6 & 0x3f));
  }
  append(0x80 | (unit & 0x3f));
}

/// Binary junk can begin like a UTF-16 mark. Text goes on with an ASCII character, or has a line
/// end.
bool looksLikeUtf16(std::string_view text, size_t high) {
  for (size_t at = 0; at + 1 < text.size(); at += 2) {
    const char low = text[at + 1 - high];
    const bool isText = isBlank(low) || (low >= ' ' && low <= '~');
    if (text[at + high] == 0 && (at == 0 ? isText : low == '\n')) return true;
  }
  return false;
}

}  // namespace

std::optional<InputLine> LineReader::next() {
  InputLine line;
  while (consumed_ < decoded_.size() || refill()) {
    const std::string_view rest = std::string_view(decoded_).substr(consumed_);
    if (std::exchange(afterCarriageReturn_, false) && rest[0] == '\n') {
      ++consumed_;
      continue;
    }
    const size_t length =
        std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; }) - rest.begin();
    consumed_ += length;
    if (!skippingLongLine_) line.text.append(rest, 0, length);
    if (line.text.size() > kMaxLineBytes) {
      skippingLongLine_ = true;
      return InputLine{"", true, ++lineCount_, std::string(trim(line.text).substr(0, kHeadBytes))};
    }
    if (length == rest.size()) continue;
    afterCarriageReturn_ = decoded_[consumed_++] == '\r';
    if (std::exchange(skippingLongLine_, false)) continue;
    line.number = ++lineCount_;
    return line;
  }
  if (line.text.empty()) return std::nullopt;
  line.number = ++lineCount_;
  return line;
}

bool LineReader::refill() {
  decoded_.clear();
  consumed_ = 0;
  while (decoded_.empty()) {
    std::array<char, 16384> buffer;
    const size_t count = file_.read(buffer);
    if (count == 0) return false;
    undecoded_.append(buffer.data(), count);
    if (encoding_ == Encoding::kUnknown) detectEncoding();
    if (encoding_ != Encoding::kUnknown) decode();
  }
  return true;
}

void LineReader::detectEncoding() {
  constexpr std::array<std::pair<std::string_view, Encoding>, 3> kMarks{{
      {kUtf8Mark, Encoding::kBytes},
      {"\xff\xfe", Encoding::kUtf16Little},
      {"\xfe\xff", Encoding::kUtf16Big},
  }};
  for (const auto& [mark, encoding] : kMarks) {
    if (undecoded_.starts_with(mark)) {
      if (encoding != Encoding::kBytes) {
        const std::string_view text = std::string_view(undecoded_).substr(mark.size());
        if (text.size() < 2) return;
        if (!looksLikeUtf16(text, encoding == Encoding::kUtf16Little ? 1 : 0)) break;
      }
      undecoded_.erase(0, mark.size());
      encoding_ = encoding;
      return;
    }
    if (mark.starts_with(undecoded_)) return;  // the rest of a mark may yet arrive
  }
  encoding_ = Encoding::kBytes;
}

void LineReader::decode() {
  if (encoding_ == Encoding::kBytes) return decoded_.swap(undecoded_);
  const size_t high = encoding_ == Encoding::kUtf16Little ? 1 : 0;
  const auto byteAt = [&](size_t at) { return static_cast<unsigned char>(undecoded_[at]); };
  size_t at = 0;
  for (; at + 1 < undecoded_.size(); at += 2) {
    appendUtf8(decoded_, byteAt(at + high) << 8 | byteAt(at + 1 - high));
  }
  undecoded_.erase(0, at);
}

}  // namespace kinrow
