#include "tools/platform/console.h"

#include <fcntl.h>

#include <cstdio>

#include "engine/platform/windows/win32.h"

namespace kinrow {
namespace {

HANDLE handleOf(StandardStream stream) {
  return GetStdHandle(STD_INPUT_HANDLE - static_cast<DWORD>(stream));
}

DWORD modeOf(StandardStream stream) {
  DWORD mode = 0;
  GetConsoleMode(handleOf(stream), &mode);
  return mode;
}

}  // namespace

ConsoleSetUp::ConsoleSetUp() : codePageBefore_(GetConsoleOutputCP()) {
  SetConsoleOutputCP(CP_UTF8);
  for (const StandardStream stream : {StandardStream::kOutput, StandardStream::kErrors}) {
    _setmode(static_cast<int>(stream), _O_BINARY);
    SetConsoleMode(handleOf(stream), modeOf(stream) | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  // Unbuffered, as a console's would be, a character could be split between two writes.
  std::setvbuf(stdout, nullptr, _IOFBF, 1 << 16);
}

ConsoleSetUp::~ConsoleSetUp() {
  SetConsoleOutputCP(codePageBefore_);
}

bool isTerminal(StandardStream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handleOf(stream), &mode) != 0;
}

bool terminalHasColours() {
  return (modeOf(StandardStream::kOutput) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

size_t terminalWidth() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(handleOf(StandardStream::kErrors), &screen)) return 80;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

}  // namespace kinrow
