#include "tools/match/child_process.h"

#include <csignal>
#include <filesystem>
#include <mutex>
#include <thread>

#include <fmt/core.h>
#include <uv.h>

#include "tools/match/forfeit.h"

namespace kinrow::match {
namespace {

void requireStarted(int status) {
  if (status >= 0) return;
  throw Forfeit(Ending::kCrash, fmt::format("cannot be started: {}", uv_strerror(status)));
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
  std::array<Descriptor, 3> childEnds;
  std::array<uv_stdio_container_t, 3> streams{};
  for (size_t stream = 0; stream < streams.size(); ++stream) {
    const bool childReads = stream == 0;
    std::array<uv_file, 2> ends{};
    requireStarted(
        uv_pipe(ends.data(), childReads ? 0 : UV_NONBLOCK_PIPE, childReads ? UV_NONBLOCK_PIPE : 0));
    childEnds[stream].reset(ends[childReads ? 0 : 1]);
    pipes_[stream].reset(ends[childReads ? 1 : 0]);
    streams[stream].flags = UV_INHERIT_FD;
    streams[stream].data.fd = childEnds[stream].get();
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
  // In its own group, the engine is spared Ctrl-C, and can be killed along with its children.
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

std::optional<std::string> ChildProcess::awaitExit(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!handles_->hasExited() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return handles_->exit;
}

}  // namespace kinrow::match
