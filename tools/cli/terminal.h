#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace kinrow {

/// Writes the text and a line end to stdout, and flushes. Throws Error if the disk is full.
void printLine(std::string_view text);

/// Writes "kinrow: MESSAGE" to stderr.
void printError(std::string_view message);

/// "1.2M", "35k".
std::string abbreviate(double count);

/// "0.8 s", "12 min 5 s", "3 h 20 min".
std::string describeDuration(std::chrono::duration<double> duration);

/// A line on stderr that is rewritten in place. It stays silent unless stderr is a terminal.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine() { erase(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  /// Whether stderr is a terminal.
  static bool isSeen();

  /// Whether `show` would draw now. It draws at most five times a second.
  bool isDue() const;
  void show(std::string_view text);

  /// Shows "WHAT 120/500 (24%), 3 min left". `doneBefore` were done by an earlier run.
  void showCount(std::string_view what, uint64_t done, uint64_t total, uint64_t doneBefore = 0);

  /// Call before writing anything else to the terminal.
  void erase();

 private:
  bool enabled_;
  bool visible_ = false;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point lastShown_ = started_;
};

}  // namespace kinrow
