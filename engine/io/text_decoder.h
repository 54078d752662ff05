#pragma once

#include <string>
#include <string_view>

namespace kinrow {

constexpr std::string_view kUtf8ByteOrderMark = "\xef\xbb\xbf";

/// Turns a stream's bytes into text as they arrive. UTF-16 becomes UTF-8, a byte-order mark at the
/// start is dropped, and any other bytes pass unchanged.
class TextDecoder {
 public:
  /// The text that these bytes complete.
  std::string decode(std::string_view bytes);

 private:
  bool started_ = false;

  /// Empty if the bytes pass unchanged.
  std::string charset_;
  std::string pending_;
};

/// A whole file as TextDecoder reads it; or in `charset`, if that is given and the file has no
/// byte-order mark. Throws an Error that names the first line that is not in the charset.
std::string decodeText(std::string_view bytes, const std::string& charset = "");

}  // namespace kinrow
