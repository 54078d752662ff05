#include "tools/platform/signals.h"

#include <csignal>

#include "engine/platform/windows/win32.h"

namespace kinrow {
namespace {

std::atomic<bool> interruptFlag;

/// Windows calls it on a thread of its own. False lets the process end.
BOOL WINAPI onConsoleEvent(DWORD event) {
  const bool isSecond = interruptFlag.exchange(true);
  CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), nullptr);
  // A closed window ends the process as soon as this returns, and otherwise after some seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return !isSecond;
}

}  // namespace

std::vector<int> interruptSignals() {
  return {SIGINT, SIGBREAK};
}

const std::atomic<bool>& catchInterrupts() {
  [[maybe_unused]] static const bool isSet = SetConsoleCtrlHandler(onConsoleEvent, TRUE);
  return interruptFlag;
}

bool wasInterrupted() {
  return interruptFlag;
}

}  // namespace kinrow
