#pragma once

#include <optional>

#include "engine/platform/file.h"

namespace kinrow {

/// A small process that kills the child processes if this one dies without doing so, even by
/// SIGKILL. It learns of that death when a pipe closes. Make it before any thread or other file.
class Reaper {
 public:
  /// Throws Error.
  Reaper();
  ~Reaper();
  Reaper(const Reaper&) = delete;
  Reaper& operator=(const Reaper&) = delete;

  // Safe across threads.
  void watch(int group) const { tell(group); }
  void forget(int group) const { tell(-group); }

 private:
  void tell(int message) const;

  int pid_ = -1;
  std::optional<File> pipe_;
};

}  // namespace kinrow
