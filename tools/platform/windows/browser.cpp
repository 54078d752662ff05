#include "tools/platform/browser.h"

#include "engine/platform/windows/win32.h"
// It needs windows.h before it.
#include <shellapi.h>

namespace kinrow {

void openBrowser(const std::string& url) {
  ShellExecuteW(nullptr, L"open", win32::widen(url).c_str(), nullptr, nullptr, SW_SHOWNORMAL);
}

}  // namespace kinrow
