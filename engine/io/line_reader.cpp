#include "engine/io/line_reader.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "engine/base/text.h"

namespace kinrow {
namespace {

constexpr size_t kHeadBytes = 64;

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
    decoded_ = decoder_.decode({buffer.data(), count});
  }
  return true;
}

}  // namespace kinrow
