#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace spdlog {
class logger;
}

namespace kinrow {

/// A log that writes to a file once one is opened, and never to stdout. Safe across threads.
class Log {
 public:
  /// Appends to this file from now on; an empty path ends logging. Throws Error, changing nothing.
  void open(const std::string& path);

  void write(std::string_view prefix, std::string_view text = {});

 private:
  std::mutex mutex_;
  std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace kinrow
