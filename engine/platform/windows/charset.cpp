#include "engine/platform/charset.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "engine/base/text.h"
#include "engine/platform/windows/win32.h"

namespace kinrow {
namespace {

constexpr UINT kUtf16Le = 1200;
constexpr UINT kUtf16Be = 1201;
constexpr UINT kGb18030 = 54936;
constexpr UINT kGbk = 936;
constexpr size_t kLongestCharacter = 4;

/// Zero for an unknown charset.
UINT codePageOf(const std::string& charset) {
  static const std::map<std::string, UINT> kNamed{
      {"utf8", CP_UTF8}, {"utf16le", kUtf16Le}, {"utf16be", kUtf16Be}, {"usascii", 20127},
      {"latin1", 28591}, {"gb18030", kGb18030}, {"gb2312", kGbk},      {"gbk", kGbk},
      {"big5", 950},     {"shiftjis", 932},     {"sjis", 932},         {"eucjp", 20932},
      {"euckr", 949},    {"koi8r", 20866},      {"koi8u", 21866}};
  std::string name = toLower(charset);
  std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
  UINT page = kNamed.contains(name) ? kNamed.at(name) : 0;
  for (const auto& [prefix, base] :
       {std::pair<std::string_view, int>{"windows", 0}, {"cp", 0}, {"iso8859", 28590}}) {
    const int64_t number =
        name.starts_with(prefix) ? toInteger(name.substr(prefix.size())).value_or(0) : 0;
    if (number > 0 && number <= UINT16_MAX) page = static_cast<UINT>(base + number);
  }
  // Wine has only the older part of GB18030.
  if (page == kGb18030 && !IsValidCodePage(page)) return kGbk;
  return page == kUtf16Le || page == kUtf16Be || IsValidCodePage(page) ? page : 0;
}

/// Empty unless the bytes are whole characters.
std::string convertWhole(std::string_view bytes, UINT page) {
  std::wstring wide(bytes.size(), L'\0');
  const auto size = static_cast<int>(bytes.size());
  if (page == kUtf16Le || page == kUtf16Be) {
    if (size % 2 != 0) return "";
    std::memcpy(wide.data(), bytes.data(), size);
    wide.resize(size / 2);
    if (page == kUtf16Be) std::ranges::transform(wide, wide.begin(), _byteswap_ushort);
  } else {
    wide.resize(
        MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), size, wide.data(), size));
  }
  return win32::narrow(wide);
}

}  // namespace

bool isKnownCharset(const std::string& name) {
  return codePageOf(name) != 0;
}

Converted toUtf8(std::string_view bytes, const std::string& charset) {
  const UINT page = codePageOf(charset);
  if (page == 0) return {"", 0, true};
  Converted converted{convertWhole(bytes, page), bytes.size()};
  if (!converted.text.empty()) return converted;

  // Windows does not say where it failed.
  converted.used = 0;
  for (size_t length = 1; converted.used + length <= bytes.size() && !converted.stoppedAtInvalid;) {
    const std::string character = convertWhole(bytes.substr(converted.used, length), page);
    converted.text += character;
    if (!character.empty()) converted.used += std::exchange(length, 0);
    converted.stoppedAtInvalid = ++length > kLongestCharacter;
  }
  return converted;
}

}  // namespace kinrow
