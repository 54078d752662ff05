#pragma once

#include <io.h>
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "engine/platform/file.h"

// What the Windows files of the platform layers share.
namespace kinrow::win32 {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// As on other systems, a file that is open can be read, renamed and removed.
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

inline HANDLE handleOf(const File& file) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(file.descriptor()));
}

inline std::wstring widen(const std::string& utf8) {
  std::wstring wide(utf8.size(), L'\0');
  const auto size = static_cast<int>(utf8.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size));
  return wide;
}

/// Empty if the text has half a surrogate pair.
inline std::string narrow(std::wstring_view wide) {
  std::string utf8(3 * wide.size(), '\0');
  utf8.resize(WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.data(),
                                  static_cast<int>(wide.size()), utf8.data(),
                                  static_cast<int>(utf8.size()), nullptr, nullptr));
  return utf8;
}

/// Why the last call of the system failed, without its full stop.
inline std::string lastCause() {
  std::string cause = std::system_category().message(static_cast<int>(GetLastError()));
  return cause.erase(cause.find_last_not_of(". \r\n") + 1);
}

}  // namespace kinrow::win32
