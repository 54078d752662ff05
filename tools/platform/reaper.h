#pragma once

#include <cstddef>
#include <memory>

namespace kinrow {

/// Ends child processes along with their own children, also if this process dies without doing so,
/// even by a kill. Make it before any thread or file.
class Reaper {
 public:
  /// Throws Error.
  Reaper();
  ~Reaper();
  Reaper(const Reaper&) = delete;
  Reaper& operator=(const Reaper&) = delete;

  // Each takes a process that leads a group of its own, and is safe across threads.
  void watch(int pid) const;
  void kill(int pid) const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

/// Raises the limit on open files to what this many programs at once need. Throws Error.
void reserveForChildProcesses(size_t count);

}  // namespace kinrow
