#include "tools/platform/reaper.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/platform/file.h"

namespace kinrow {
namespace {

[[noreturn]] void reapWhenClosed(int pipe) {
  // Out of reach of whatever is sent to the parent's process group, or to every `kinrow`.
  setsid();
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) std::signal(number, SIG_IGN);

  std::set<pid_t> groups;
  for (pid_t message = 0; read(pipe, &message, sizeof message) == sizeof message;) {
    if (message > 0) {
      groups.insert(message);
    } else {
      groups.erase(-message);
    }
  }
  for (const pid_t group : groups) kill(-group, SIGKILL);
  _exit(0);
}

}  // namespace

/// A small process, which learns of this one's death when a pipe closes.
struct Reaper::State {
  pid_t pid = -1;
  std::optional<File> pipe;

  void tell(pid_t message) const {
    // A write this small is never split or mixed with another thread's.
    while (write(pipe->descriptor(), &message, sizeof message) < 0 && errno == EINTR) {
    }
  }
};

Reaper::Reaper() : state_(std::make_unique<State>()) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw Error("cannot make a pipe: " + systemCause());
  state_->pipe.emplace(ends[1], "the reaper's pipe");
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  state_->pid = fork();
  if (state_->pid == 0) {
    state_->pipe.reset();
    reapWhenClosed(ends[0]);
  }
  close(ends[0]);
  if (state_->pid < 0) throw Error("cannot start a process: " + systemCause());
}

Reaper::~Reaper() {
  state_->pipe.reset();
  waitpid(state_->pid, nullptr, 0);
}

void Reaper::watch(int pid) const {
  state_->tell(pid);
}

void Reaper::kill(int pid) const {
  ::kill(-pid, SIGKILL);
  state_->tell(-pid);
}

void reserveForChildProcesses(size_t count) {
  constexpr rlim_t kPerChild = 12;
  const rlim_t needed = 32 + kPerChild * count;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) return;
  limit.rlim_cur = needed;
  if (setrlimit(RLIMIT_NOFILE, &limit) != 0) {
    throw Error(fmt::format("{} engines at once need {} open files, and the system allows {}",
                            count, needed, limit.rlim_max));
  }
}

}  // namespace kinrow
