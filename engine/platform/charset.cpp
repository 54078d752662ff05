#include "engine/platform/charset.h"

#include <iconv.h>

#include <algorithm>

#include "engine/base/text.h"

namespace kinrow {

std::optional<std::string> toUtf8(std::string_view text, const std::string& charset) {
  const auto isNamePart = [](char c) { return isLetter(c) || isDigit(c) || c == '-' || c == '_'; };
  if (charset.empty() || !std::ranges::all_of(charset, isNamePart)) return std::nullopt;
  iconv_t converter = iconv_open("UTF-8", charset.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;

  std::string converted(3 * text.size(), '\0');
  char* in = const_cast<char*>(text.data());
  char* out = converted.data();
  size_t inLeft = text.size();
  size_t outLeft = converted.size();
  iconv(converter, &in, &inLeft, &out, &outLeft);
  iconv_close(converter);
  converted.resize(converted.size() - outLeft);
  return inLeft == 0 ? std::optional(std::move(converted)) : std::nullopt;
}

}  // namespace kinrow
