#include "engine/platform/charset.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "engine/base/text.h"

namespace kinrow {
namespace {

using Iconv = std::unique_ptr<void, decltype(&iconv_close)>;

/// Null for an unknown charset. iconv itself would take "" and "//IGNORE" for names.
Iconv openIconv(const std::string& charset) {
  const auto isNamePart = [](char c) { return isLetter(c) || isDigit(c) || c == '-' || c == '_'; };
  if (charset.empty() || !std::ranges::all_of(charset, isNamePart)) return {nullptr, iconv_close};
  iconv_t opened = iconv_open("UTF-8", charset.c_str());
  return {reinterpret_cast<intptr_t>(opened) == -1 ? nullptr : opened, iconv_close};
}

}  // namespace

bool isKnownCharset(const std::string& name) {
  return openIconv(name) != nullptr;
}

Converted toUtf8(std::string_view bytes, const std::string& charset) {
  const Iconv converter = openIconv(charset);
  if (!converter) return {"", 0, true};
  Converted converted;
  char* in = const_cast<char*>(bytes.data());
  size_t inLeft = bytes.size();
  for (int failure = E2BIG; failure == E2BIG && inLeft > 0;) {
    std::array<char, 1 << 14> buffer;
    char* out = buffer.data();
    size_t outLeft = buffer.size();
    failure = iconv(converter.get(), &in, &inLeft, &out, &outLeft) == SIZE_MAX ? errno : 0;
    converted.text.append(buffer.data(), out);
    converted.stoppedAtInvalid = failure == EILSEQ;
  }
  converted.used = bytes.size() - inLeft;
  return converted;
}

}  // namespace kinrow
