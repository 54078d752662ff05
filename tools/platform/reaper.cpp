#include "tools/platform/reaper.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <set>

#include "engine/base/error.h"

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

Reaper::Reaper() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw Error("cannot make a pipe: " + systemCause());
  pipe_.emplace(ends[1], "the reaper's pipe");
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  pid_ = fork();
  if (pid_ == 0) {
    pipe_.reset();
    reapWhenClosed(ends[0]);
  }
  close(ends[0]);
  if (pid_ < 0) throw Error("cannot start a process: " + systemCause());
}

Reaper::~Reaper() {
  pipe_.reset();
  waitpid(pid_, nullptr, 0);
}

void Reaper::tell(int message) const {
  // A write this small is never split or mixed with another thread's.
  while (write(pipe_->descriptor(), &message, sizeof message) < 0 && errno == EINTR) {
  }
}

}  // namespace kinrow
