#include "tools/platform/child_process.h"

#include <array>
#include <filesystem>
#include <mutex>
#include <thread>
#include <tuple>
#include <utility>

#include <fmt/core.h>
#include <uv.h>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/platform/file.h"

namespace kinrow {
namespace {

enum Pipe : uint8_t { kInputPipe, kOutputPipe, kErrorPipe };

void requireStarted(int status) {
  if (status < 0) throw Error(uv_strerror(status));
}

/// libuv's loops share hidden state, which it guards in ways that ThreadSanitizer cannot see.
std::mutex libuvMutex;

}  // namespace

/// A loop to itself lets each thread wait for its own children.
struct ChildProcess::Handles {
  struct Write {
    uv_write_t request{};
    std::string bytes;
  };

  uv_loop_t loop{};
  uv_process_t process{};
  uv_timer_t timer{};
  std::array<uv_pipe_t, 3> pipes{};
  std::array<bool, 3> hasEnded{};
  std::array<char, 1 << 16> buffer;
  Received received;
  std::optional<std::string> exit;

  Handles() {
    const std::lock_guard lock(libuvMutex);
    requireStarted(uv_loop_init(&loop));
    loop.data = this;
    uv_timer_init(&loop, &timer);
    for (uv_pipe_t& pipe : pipes) uv_pipe_init(&loop, &pipe, 0);
  }
  Handles(const Handles&) = delete;
  Handles& operator=(const Handles&) = delete;

  ~Handles() {
    const std::lock_guard lock(libuvMutex);
    uv_walk(
        &loop, [](uv_handle_t* handle, void* /*unused*/) { uv_close(handle, nullptr); }, nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
  }

  static Handles& of(const auto* handle) { return *static_cast<Handles*>(handle->loop->data); }
  uv_stream_t* stream(size_t pipe) { return reinterpret_cast<uv_stream_t*>(&pipes[pipe]); }

  /// Returns the child's end.
  File connect(size_t pipe) {
    const bool childReads = pipe == kInputPipe;
    std::array<uv_file, 2> ends{};
    requireStarted(
        uv_pipe(ends.data(), childReads ? 0 : UV_NONBLOCK_PIPE, childReads ? UV_NONBLOCK_PIPE : 0));
    File childEnd(ends[childReads ? 0 : 1], "a pipe");
    requireStarted(uv_pipe_open(&pipes[pipe], ends[childReads ? 1 : 0]));
    return childEnd;
  }

  void spawn(uv_process_options_t options) {
    options.exit_cb = [](uv_process_t* handle, int64_t status, int signal) {
      of(handle).exit = signal != 0 ? fmt::format("was ended by signal {}", signal)
                                    : fmt::format("exited with status {}", status);
    };
    const std::lock_guard lock(libuvMutex);
    requireStarted(uv_spawn(&loop, &process, &options));
  }

  static void lendBuffer(uv_handle_t* pipe, size_t /*wanted*/, uv_buf_t* lent) {
    *lent = uv_buf_init(of(pipe).buffer.data(), of(pipe).buffer.size());
  }

  static void onRead(uv_stream_t* from, ssize_t count, const uv_buf_t* bytes) {
    Handles& self = of(from);
    if (count == 0) return;
    const Pipe pipe = from == self.stream(kOutputPipe) ? kOutputPipe : kErrorPipe;
    self.hasEnded[pipe] = count < 0;
    std::string& text = pipe == kOutputPipe ? self.received.output : self.received.errors;
    if (count > 0) text.append(bytes->base, count);
    uv_read_stop(from);
    uv_stop(&self.loop);
  }

  static void onTimeout(uv_timer_t* expired) {
    of(expired).received.timedOut = true;
    uv_stop(expired->loop);
  }

  static void onWritten(uv_write_t* request, int status) {
    const std::unique_ptr<Write> finished(static_cast<Write*>(request->data));
    if (status < 0) of(request->handle).hasEnded[kInputPipe] = true;
  }

  void catchUp() {
    const std::lock_guard lock(libuvMutex);
    uv_run(&loop, UV_RUN_NOWAIT);
  }
};

ChildProcess::ChildProcess(const Launch& launch, const Reaper& reaper)
    : reaper_(reaper), handles_(std::make_unique<Handles>()) {
  std::vector<File> childEnds;
  std::array<uv_stdio_container_t, 3> streams{};
  for (size_t pipe = 0; pipe < streams.size(); ++pipe) {
    streams[pipe].flags = UV_INHERIT_FD;
    streams[pipe].data.fd = childEnds.emplace_back(handles_->connect(pipe)).descriptor();
  }

  const std::filesystem::path program = toPath(launch.program);
  std::vector<std::string> words{program.has_parent_path() ? fromPath(absolute(program))
                                                           : launch.program};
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
  reaper_.kill(handles_->process.pid);
  awaitExit(std::chrono::seconds(10));
}

ChildProcess::Delivery ChildProcess::send(std::string_view bytes) {
  uv_stream_t* const input = handles_->stream(kInputPipe);
  auto write = std::make_unique<Handles::Write>();
  write->bytes = bytes;
  write->request.data = write.get();
  const uv_buf_t buffer = uv_buf_init(write->bytes.data(), write->bytes.size());
  if (uv_write(&write->request, input, &buffer, 1, Handles::onWritten) < 0)
    return Delivery::kInputClosed;
  std::ignore = write.release();
  handles_->catchUp();
  if (handles_->hasEnded[kInputPipe]) return Delivery::kInputClosed;
  return uv_stream_get_write_queue_size(input) == 0 ? Delivery::kSent : Delivery::kInputFull;
}

ChildProcess::Received ChildProcess::receive(std::chrono::milliseconds timeout) {
  Handles& handles = *handles_;
  // The pipes are read only here, so that a flood cannot fill the memory during another wait.
  for (const Pipe pipe : {kOutputPipe, kErrorPipe}) {
    if (!handles.hasEnded[pipe])
      uv_read_start(handles.stream(pipe), Handles::lendBuffer, Handles::onRead);
  }
  uv_update_time(&handles.loop);
  uv_timer_start(&handles.timer, Handles::onTimeout, timeout.count(), 0);
  uv_run(&handles.loop, handles.hasEnded[kOutputPipe] ? UV_RUN_NOWAIT : UV_RUN_DEFAULT);
  uv_timer_stop(&handles.timer);
  for (const Pipe pipe : {kOutputPipe, kErrorPipe}) uv_read_stop(handles.stream(pipe));

  Received received = std::exchange(handles.received, {});
  received.timedOut &= received.output.empty() && received.errors.empty();
  received.outputEnded = handles.hasEnded[kOutputPipe];
  return received;
}

std::optional<std::string> ChildProcess::awaitExit(std::chrono::milliseconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    handles_->catchUp();
    if (handles_->exit || std::chrono::steady_clock::now() >= deadline) return handles_->exit;
  }
}

}  // namespace kinrow
