#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "engine/base/error.h"

// The numbers of certificates, journals and strategy books: seven bits to a byte, the lowest first.
// The high bit says that more follow.

namespace kinrow {

inline void appendNumbers(std::string& bytes, std::initializer_list<uint64_t> numbers) {
  for (uint64_t number : numbers) {
    for (; number >= 128; number >>= 7) bytes += static_cast<char>(number | 128);
    bytes += static_cast<char>(number);
  }
}

inline void appendText(std::string& bytes, std::string_view text) {
  appendNumbers(bytes, {text.size()});
  bytes += text;
}

/// Its methods throw Error.
class NumberReader {
 public:
  explicit NumberReader(std::string_view bytes) : rest_(bytes) {}

  uint32_t below(uint64_t limit) {
    uint64_t number = 0;
    for (int shift = 0; shift < 35 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      number |= uint64_t{byte & 127U} << shift;
      if (number >= limit || number > UINT32_MAX) break;
      if (byte < 128) return number;
    }
    throw Error("a number is missing or too large");
  }
  int upTo(int most) { return static_cast<int>(below(most + 1)); }

  /// Not a number of this kind, but a plain byte.
  int byte() {
    if (rest_.empty()) throw Error("it is cut short");
    const auto found = static_cast<uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    return found;
  }

  /// Of things that take a byte or more each.
  uint32_t count() { return below(rest_.size()); }

  std::string_view text() {
    const uint32_t length = count();
    const std::string_view found = rest_.substr(0, length);
    rest_.remove_prefix(found.size());
    return found;
  }

  bool isAtEnd() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

}  // namespace kinrow
