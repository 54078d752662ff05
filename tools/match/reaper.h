#pragma once

#include <sys/types.h>

#include "tools/files/descriptor.h"

namespace kinrow::match {

/// A small process that kills the engines if the runner dies without doing so, even by SIGKILL.
/// It learns of that death when a pipe closes. Make it before any thread or other file.
class Reaper {
 public:
  /// Throws Error.
  Reaper();
  ~Reaper();
  Reaper(const Reaper&) = delete;
  Reaper& operator=(const Reaper&) = delete;

  // Safe across threads.
  void watch(pid_t group) const { tell(group); }
  void forget(pid_t group) const { tell(-group); }

 private:
  void tell(pid_t message) const;

  pid_t pid_ = -1;
  Descriptor pipe_;
};

}  // namespace kinrow::match
