#include "tools/platform/signals.h"

#include <csignal>

namespace kinrow {
namespace {

std::atomic<bool> interruptFlag;

}  // namespace

std::vector<int> interruptSignals() {
  struct sigaction hangUp {};
  sigaction(SIGHUP, nullptr, &hangUp);
  // nohup has asked for the work to go on.
  if (hangUp.sa_handler == SIG_IGN) return {SIGINT, SIGTERM};
  return {SIGINT, SIGTERM, SIGHUP};
}

const std::atomic<bool>& catchInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { interruptFlag = true; };
  for (const int number : interruptSignals()) {
    // A terminal that closes hangs up twice: by its shell, and by the system.
    action.sa_flags = number == SIGHUP ? 0 : SA_RESETHAND;
    sigaction(number, &action, nullptr);
  }
  return interruptFlag;
}

bool wasInterrupted() {
  return interruptFlag;
}

}  // namespace kinrow
