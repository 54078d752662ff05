#include "engine/platform/memory.h"

#include <algorithm>
#include <new>

#include "engine/platform/windows/win32.h"

namespace kinrow {
namespace {

/// Large pages need the account's right to "Lock pages in memory", which starts switched off.
bool enableLargePages() {
  HANDLE token = nullptr;
  if (!OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_PRIVILEGES, &token)) return false;
  const win32::Handle owner(token, CloseHandle);
  TOKEN_PRIVILEGES wanted{1, {{{}, SE_PRIVILEGE_ENABLED}}};
  return LookupPrivilegeValue(nullptr, SE_LOCK_MEMORY_NAME, &wanted.Privileges[0].Luid) &&
         AdjustTokenPrivileges(token, FALSE, &wanted, 0, nullptr, nullptr) &&
         GetLastError() == ERROR_SUCCESS;
}

std::span<std::byte> allocate(size_t size, DWORD flags) {
  void* const address =
      VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT | flags, PAGE_READWRITE);
  return {static_cast<std::byte*>(address), address == nullptr ? 0 : size};
}

}  // namespace

PageBlock::PageBlock(size_t size) {
  // Probes are scattered, so with small pages nearly each one would also miss the TLB.
  if (const size_t page = GetLargePageMinimum(); page > 0 && size >= page && enableLargePages())
    mapping_ = allocate((size + page - 1) / page * page, MEM_LARGE_PAGES);
  if (mapping_.empty()) mapping_ = allocate(std::max<size_t>(size, 1), 0);
  if (mapping_.empty()) throw std::bad_alloc();
  bytes_ = mapping_.first(size);
}

PageBlock::~PageBlock() {
  VirtualFree(mapping_.data(), 0, MEM_RELEASE);
}

void PageBlock::clear() {
  // Large pages cannot be handed back.
  if (!VirtualFree(mapping_.data(), mapping_.size(), MEM_DECOMMIT)) {
    std::ranges::fill(bytes_, std::byte{});
  } else if (!VirtualAlloc(mapping_.data(), mapping_.size(), MEM_COMMIT, PAGE_READWRITE)) {
    throw std::bad_alloc();
  }
}

}  // namespace kinrow
