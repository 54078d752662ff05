#include "tools/platform/signals.h"

#include <array>
#include <csignal>

namespace kinrow {
namespace {

std::atomic<bool> interruptFlag;

}  // namespace

std::span<const int> interruptSignals() {
  static constexpr std::array kSignals{SIGINT, SIGTERM};
  return kSignals;
}

const std::atomic<bool>& catchInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { interruptFlag = true; };
  action.sa_flags = SA_RESETHAND;
  for (const int number : interruptSignals()) sigaction(number, &action, nullptr);
  return interruptFlag;
}

bool wasInterrupted() {
  return interruptFlag;
}

}  // namespace kinrow
