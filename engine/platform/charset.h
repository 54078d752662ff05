#pragma once

#include <string>
#include <string_view>

namespace kinrow {

/// Whether the system can read a charset of this name, such as "GBK" or "windows-1251".
bool isKnownCharset(const std::string& name);

struct Converted {
  std::string text;

  /// The bytes that it was made from. The rest are no character, or only the start of one.
  size_t used = 0;
  bool stoppedAtInvalid = false;
};

/// UTF-8 from bytes in a known charset, as far as they are in it.
Converted toUtf8(std::string_view bytes, const std::string& charset);

}  // namespace kinrow
