#include "engine/platform/file.h"

#include <fcntl.h>

#include <algorithm>
#include <array>

#include "engine/platform/windows/win32.h"
// It needs windows.h before it.
#include <winternl.h>

namespace kinrow {
namespace {

using win32::handleOf;

/// The size of one call is a DWORD.
constexpr size_t kMostBytesAtOnce = 1 << 30;

int descriptorOf(HANDLE handle) {
  return _open_osfhandle(reinterpret_cast<intptr_t>(handle), _O_BINARY | _O_NOINHERIT);
}

int copyOfStream(DWORD stream) {
  HANDLE self = GetCurrentProcess();
  HANDLE copy = nullptr;
  return DuplicateHandle(self, GetStdHandle(stream), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS)
             ? descriptorOf(copy)
             : -1;
}

OVERLAPPED placeAt(uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

/// A console gives characters beyond ASCII only as UTF-16. Ctrl-Z ends its input.
size_t readConsole(HANDLE console, std::span<char> buffer) {
  std::wstring typed(buffer.size() / 3, L'\0');
  DWORD count = 0;
  ReadConsoleW(console, typed.data(), static_cast<DWORD>(typed.size()), &count, nullptr);
  if (typed[0] == L'\x1a') return 0;
  return win32::narrow({typed.data(), count}).copy(buffer.data(), buffer.size());
}

}  // namespace

void File::open(Mode mode) {
  constexpr std::array<DWORD, 5> kDispositions{OPEN_EXISTING, CREATE_NEW, OPEN_ALWAYS, OPEN_ALWAYS,
                                               OPEN_ALWAYS};
  const DWORD access = mode == Mode::kRead            ? GENERIC_READ
                       : mode == Mode::kReadAndAppend ? GENERIC_READ | GENERIC_WRITE
                                                      : FILE_READ_ATTRIBUTES | GENERIC_WRITE;
  HANDLE handle = CreateFileW(win32::widen(name_).c_str(), access, win32::kShareAll, nullptr,
                              kDispositions[static_cast<size_t>(mode)], 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) fail("open");
  descriptor_ = descriptorOf(handle);
}

File File::standardInput() {
  return {copyOfStream(STD_INPUT_HANDLE), "stdin"};
}

File File::standardOutput() {
  return {copyOfStream(STD_OUTPUT_HANDLE), "stdout"};
}

File::~File() {
  if (descriptor_ >= 0) _close(descriptor_);
}

size_t File::read(std::span<char> buffer) const {
  HANDLE handle = handleOf(*this);
  if (DWORD mode = 0; GetConsoleMode(handle, &mode)) return readConsole(handle, buffer);
  const auto most = static_cast<DWORD>(std::min(buffer.size(), kMostBytesAtOnce));
  if (DWORD count = 0; ReadFile(handle, buffer.data(), most, &count, nullptr)) return count;
  if (GetLastError() != ERROR_BROKEN_PIPE && GetLastError() != ERROR_OPERATION_ABORTED)
    fail("read");
  return 0;
}

std::string File::readAt(uint64_t offset, size_t size) const {
  HANDLE handle = handleOf(*this);
  LARGE_INTEGER reached{};
  SetFilePointerEx(handle, {}, &reached, FILE_CURRENT);
  std::string bytes(size, '\0');
  size_t filled = 0;
  for (DWORD count = 1; filled < size && count > 0; filled += count) {
    OVERLAPPED place = placeAt(offset + filled);
    const auto most = static_cast<DWORD>(std::min(size - filled, kMostBytesAtOnce));
    if (!ReadFile(handle, &bytes[filled], most, &count, &place) &&
        GetLastError() != ERROR_HANDLE_EOF) {
      fail("read");
    }
  }
  SetFilePointerEx(handle, reached, nullptr, FILE_BEGIN);
  bytes.resize(filled);
  return bytes;
}

void File::write(std::string_view bytes) const {
  HANDLE handle = handleOf(*this);
  const bool isOnDisk = GetFileType(handle) == FILE_TYPE_DISK;
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    // This offset appends. A handle that could only append could not shorten its file.
    OVERLAPPED end = placeAt(UINT64_MAX);
    const auto most = static_cast<DWORD>(std::min(bytes.size(), kMostBytesAtOnce));
    if (!WriteFile(handle, bytes.data(), most, &count, isOnDisk ? &end : nullptr)) fail("write");
  }
}

uint64_t File::size() const {
  LARGE_INTEGER size{};
  if (GetFileType(handleOf(*this)) == FILE_TYPE_DISK) GetFileSizeEx(handleOf(*this), &size);
  return size.QuadPart;
}

void File::truncate(uint64_t size) const {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
  if (!SetFileInformationByHandle(handleOf(*this), FileEndOfFileInfo, &end, sizeof end))
    fail("shorten");
}

void File::sync() const {
  if (GetFileType(handleOf(*this)) == FILE_TYPE_DISK && !FlushFileBuffers(handleOf(*this)))
    fail("write");
}

bool File::tryLock() const {
  // A lock keeps readers from its bytes, so it is on one that no file reaches.
  OVERLAPPED beyond = placeAt(uint64_t{1} << 62);
  return LockFileEx(handleOf(*this), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                    &beyond) ||
         GetLastError() != ERROR_LOCK_VIOLATION;
}

bool File::isBroken() const {
  constexpr ULONG kClosing = 4;
  if (descriptor_ < 0) return true;
  IO_STATUS_BLOCK status{};
  FILE_PIPE_LOCAL_INFORMATION pipe{};
  NtQueryInformationFile(handleOf(*this), &status, &pipe, sizeof pipe, FilePipeLocalInformation);
  return pipe.NamedPipeState == kClosing;
}

bool File::sharesReaderWith(const File& other) const {
  BY_HANDLE_FILE_INFORMATION ours{};
  BY_HANDLE_FILE_INFORMATION theirs{};
  return GetFileType(handleOf(*this)) == FILE_TYPE_DISK &&
         GetFileInformationByHandle(handleOf(*this), &ours) &&
         GetFileInformationByHandle(handleOf(other), &theirs) &&
         ours.dwVolumeSerialNumber == theirs.dwVolumeSerialNumber &&
         ours.nFileIndexHigh == theirs.nFileIndexHigh && ours.nFileIndexLow == theirs.nFileIndexLow;
}

void File::fail(std::string_view action) const {
  throw FileError(action, name_, win32::lastCause());
}

// Windows has neither signal: such a write just fails.
void ignoreFileSizeSignal() {}
void ignoreBrokenPipes() {}

}  // namespace kinrow
