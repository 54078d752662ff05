#include "tools/platform/child_process.h"

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <thread>

#include <fmt/core.h>
#include <uv.h>

#include "engine/base/error.h"

namespace kinrow {
namespace {

void requireStarted(int status) {
  if (status < 0) throw Error(uv_strerror(status));
}

/// False at the end of the stream.
bool readAvailable(const File& pipe, std::string& text) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(pipe.descriptor(), buffer.data(), buffer.size());
  if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR);
  text.assign(buffer.data(), count);
  return true;
}

/// libuv's loops share hidden state, which it guards in ways that ThreadSanitizer cannot see.
std::mutex libuvMutex;

}  // namespace

/// A loop to itself lets each thread wait for its own children.
struct ChildProcess::Handles {
  uv_loop_t loop{};
  uv_process_t process{};
  std::optional<std::string> exit;

  Handles() {
    const std::lock_guard lock(libuvMutex);
    requireStarted(uv_loop_init(&loop));
  }
  Handles(const Handles&) = delete;
  Handles& operator=(const Handles&) = delete;

  ~Handles() {
    const std::lock_guard lock(libuvMutex);
    if (process.loop != nullptr) uv_close(reinterpret_cast<uv_handle_t*>(&process), nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
  }

  void spawn(uv_process_options_t options) {
    options.exit_cb = [](uv_process_t* handle, int64_t status, int signal) {
      static_cast<Handles*>(handle->data)->exit =
          signal != 0 ? fmt::format("was ended by signal {}", signal)
                      : fmt::format("exited with status {}", status);
    };
    process.data = this;
    const std::lock_guard lock(libuvMutex);
    requireStarted(uv_spawn(&loop, &process, &options));
  }

  bool hasExited() {
    const std::lock_guard lock(libuvMutex);
    uv_run(&loop, UV_RUN_NOWAIT);
    return exit.has_value();
  }
};

ChildProcess::ChildProcess(const Launch& launch, const Reaper& reaper)
    : reaper_(reaper), handles_(std::make_unique<Handles>()) {
  std::vector<File> childEnds;
  std::array<uv_stdio_container_t, 3> streams{};
  for (size_t stream = 0; stream < streams.size(); ++stream) {
    const bool childReads = stream == 0;
    std::array<uv_file, 2> ends{};
    requireStarted(
        uv_pipe(ends.data(), childReads ? 0 : UV_NONBLOCK_PIPE, childReads ? UV_NONBLOCK_PIPE : 0));
    childEnds.emplace_back(ends[childReads ? 0 : 1], launch.program);
    pipes_.emplace_back(ends[childReads ? 1 : 0], launch.program);
    streams[stream].flags = UV_INHERIT_FD;
    streams[stream].data.fd = childEnds[stream].descriptor();
  }

  std::vector<std::string> words{launch.program};
  if (words[0].find('/') != std::string::npos) words[0] = std::filesystem::absolute(words[0]);
  words.insert(words.end(), launch.arguments.begin(), launch.arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  for (size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();

  uv_process_options_t options{};
  options.file = pointers[0];
  options.args = pointers.data();
  options.cwd = launch.directory.empty() ? nullptr : launch.directory.c_str();
  options.stdio = streams.data();
  options.stdio_count = streams.size();
  // In its own group, the program is spared Ctrl-C, and can be killed along with its children.
  options.flags = UV_PROCESS_DETACHED;
  handles_->spawn(options);
  reaper_.watch(handles_->process.pid);
}

ChildProcess::~ChildProcess() {
  const pid_t group = handles_->process.pid;
  kill(-group, SIGKILL);
  reaper_.forget(group);
  awaitExit(std::chrono::seconds(10));
}

ChildProcess::Delivery ChildProcess::send(std::string_view bytes) const {
  const ssize_t count = write(pipes_[0].descriptor(), bytes.data(), bytes.size());
  if (count < 0 && errno == EPIPE) return Delivery::kInputClosed;
  return count == std::ssize(bytes) ? Delivery::kSent : Delivery::kInputFull;
}

ChildProcess::Received ChildProcess::receive(std::chrono::milliseconds timeout) {
  std::array<pollfd, 2> watched{{{pipes_[1].descriptor(), POLLIN, 0},
                                 {errorsOpen_ ? pipes_[2].descriptor() : -1, POLLIN, 0}}};
  Received received;
  received.timedOut = poll(watched.data(), watched.size(), static_cast<int>(timeout.count())) == 0;
  if (watched[0].revents != 0) received.outputEnded = !readAvailable(pipes_[1], received.output);
  if (watched[1].revents != 0) errorsOpen_ = readAvailable(pipes_[2], received.errors);
  return received;
}

std::optional<std::string> ChildProcess::awaitExit(std::chrono::milliseconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  while (!handles_->hasExited() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return handles_->exit;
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
