#include "tools/platform/browser.h"

#include <cstdlib>

namespace kinrow {

void openBrowser(const std::string& url) {
  // Without a desktop, xdg-open would start a browser in the terminal.
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return;
  [[maybe_unused]] const int status =
      std::system(("xdg-open " + url + " </dev/null >/dev/null 2>&1 &").c_str());
}

}  // namespace kinrow
