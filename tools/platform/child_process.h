#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/platform/reaper.h"

namespace kinrow {

struct Launch {
  /// Looked up on PATH unless it holds a slash. A relative path starts from this process's folder.
  std::string program;
  std::vector<std::string> arguments;
  std::string directory;
};

/// A program on three pipes, in a process group of its own that ends with this object. It may move
/// between threads. Its owner must have called ignoreBrokenPipes.
class ChildProcess {
 public:
  /// Throws Error, with the bare cause, if the program cannot be started.
  ChildProcess(const Launch& launch, const Reaper& reaper);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  enum class Delivery : uint8_t { kSent, kInputClosed, kInputFull };

  /// Writes to the program's stdin, without waiting.
  Delivery send(std::string_view bytes);

  struct Received {
    std::string output;
    std::string errors;
    bool outputEnded = false;
    bool timedOut = false;
  };

  /// Waits up to the timeout for anything on the program's stdout or stderr.
  Received receive(std::chrono::milliseconds timeout);

  /// Such as "exited with status 3"; nothing if the program is still running after this wait.
  std::optional<std::string> awaitExit(std::chrono::milliseconds timeout);

 private:
  struct Handles;

  const Reaper& reaper_;
  std::unique_ptr<Handles> handles_;
};

}  // namespace kinrow
