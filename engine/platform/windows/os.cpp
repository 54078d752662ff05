#include "engine/platform/os.h"

#include <vector>

#include "engine/base/path.h"
#include "engine/platform/windows/win32.h"

namespace kinrow::os {
namespace {

/// For questions about a file, which need no right to read it. Its descriptor may be -1.
File openToAsk(const std::string& path) {
  HANDLE handle = CreateFileW(win32::widen(path).c_str(), 0, win32::kShareAll, nullptr,
                              OPEN_EXISTING, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return {-1, path};
  return {_open_osfhandle(reinterpret_cast<intptr_t>(handle), 0), path};
}

}  // namespace

uint64_t installedMemoryBytes() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

int allowedProcessors() {
  return static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

std::filesystem::path followLinks(const std::string& path) {
  constexpr DWORD kLongestPath = 1 << 15;
  const DWORD attributes = GetFileAttributesW(win32::widen(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
    return toPath(path);
  std::wstring target(kLongestPath, L'\0');
  target.resize(
      GetFinalPathNameByHandleW(win32::handleOf(openToAsk(path)), target.data(), kLongestPath, 0));
  if (target.empty()) throw FileError("write", path, "its symbolic link leads nowhere");
  return target;
}

bool isSameFile(const File& file, const std::string& path) {
  return file.descriptor() >= 0 && file.sharesReaderWith(openToAsk(path));
}

void copyPermissions(const std::filesystem::path& from, const File& to) {
  DWORD size = 0;
  GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> security(size);
  if (GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, security.data(), size, &size))
    SetFileSecurityW(win32::widen(to.name()).c_str(), DACL_SECURITY_INFORMATION, security.data());
}

void moveOver(const File& file, const std::filesystem::path& target) {
  // It fails while another program, such as a virus scanner, has the target open for a moment.
  constexpr int kTries = 50;
  for (int tries = 1; !MoveFileExW(win32::widen(file.name()).c_str(), target.c_str(),
                                   MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
       ++tries) {
    if (tries == kTries) throw FileError("move", file.name(), win32::lastCause());
    Sleep(20);
  }
}

}  // namespace kinrow::os
