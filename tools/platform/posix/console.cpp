#include "tools/platform/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

namespace kinrow {

ConsoleSetUp::ConsoleSetUp() = default;
ConsoleSetUp::~ConsoleSetUp() = default;

bool isTerminal(StandardStream stream) {
  return isatty(static_cast<int>(stream)) != 0;
}

bool terminalHasColours() {
  const char* const kind = std::getenv("TERM");
  return isTerminal(StandardStream::kOutput) &&
         (kind == nullptr || std::string_view(kind) != "dumb");
}

size_t terminalWidth() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace kinrow
