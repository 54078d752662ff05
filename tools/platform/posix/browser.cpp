#include "tools/platform/browser.h"

#include <cstdlib>

namespace kinrow {

void openBrowser(const std::string& url) {
#ifdef __APPLE__
  const std::string opener = "open ";
#else
  const std::string opener = "xdg-open ";
  // Without a desktop, xdg-open would start a browser in the terminal.
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return;
#endif
  [[maybe_unused]] const int status =
      std::system((opener + url + " </dev/null >/dev/null 2>&1 &").c_str());
}

}  // namespace kinrow
