#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/files/descriptor.h"
#include "tools/match/reaper.h"

namespace kinrow::match {

struct Launch {
  /// Looked up on PATH unless it holds a slash. A relative path starts from the runner's folder.
  std::string program;
  std::vector<std::string> arguments;
  std::string directory;
};

/// A program on three pipes, in a process group of its own that ends with this object. It may move
/// between threads. Its owner must ignore SIGPIPE.
class ChildProcess {
 public:
  /// Throws Forfeit if the program cannot be started.
  ChildProcess(const Launch& launch, const Reaper& reaper);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Our ends of the pipes. None of them blocks.
  int input() const { return pipes_[0].get(); }
  int output() const { return pipes_[1].get(); }
  int errors() const { return pipes_[2].get(); }

  /// Such as "exited with status 3"; nothing if the program is still running after this wait.
  std::optional<std::string> awaitExit(std::chrono::milliseconds patience);

 private:
  struct Handles;

  const Reaper& reaper_;
  std::unique_ptr<Handles> handles_;
  std::array<Descriptor, 3> pipes_;
};

}  // namespace kinrow::match
