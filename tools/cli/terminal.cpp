#include "tools/cli/terminal.h"

#include <cstdio>
#include <utility>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "tools/platform/console.h"

namespace kinrow {
namespace {

void writeToStderr(const std::string& text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

void printLine(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fputc('\n', stdout);
  if (std::fflush(stdout) != 0) {
    throw Error("cannot write the output: " + systemCause());
  }
}

void printError(std::string_view message) {
  writeToStderr(fmt::format("kinrow: {}\n", message));
}

std::string abbreviate(double count) {
  if (count >= 1e9) return fmt::format("{:.1f}G", count / 1e9);
  if (count >= 1e6) return fmt::format("{:.1f}M", count / 1e6);
  return count >= 1e4 ? fmt::format("{:.0f}k", count / 1e3) : fmt::format("{:.0f}", count);
}

std::string describeDuration(std::chrono::duration<double> duration) {
  const auto seconds = static_cast<int64_t>(duration.count());
  if (seconds >= 3600) return fmt::format("{} h {} min", seconds / 3600, seconds / 60 % 60);
  if (seconds >= 60) return fmt::format("{} min {} s", seconds / 60, seconds % 60);
  return fmt::format("{:.1f} s", duration.count());
}

ProgressLine::ProgressLine() : enabled_(isSeen()) {}

bool ProgressLine::isSeen() {
  return isTerminal(StandardStream::kErrors);
}

bool ProgressLine::isDue() const {
  return enabled_ &&
         std::chrono::steady_clock::now() - lastShown_ >= std::chrono::milliseconds(200);
}

void ProgressLine::show(std::string_view text) {
  if (!isDue()) return;
  lastShown_ = std::chrono::steady_clock::now();
  visible_ = true;
  // A line that wrapped could not be rewritten.
  writeToStderr(fmt::format("\r{}\033[K", text.substr(0, terminalWidth() - 1)));
}

void ProgressLine::showCount(std::string_view what, uint64_t done, uint64_t total,
                             uint64_t doneBefore) {
  if (!isDue() || done <= doneBefore || done > total) return;
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started_;
  const auto left = spent * (total - done) / (done - doneBefore);
  show(fmt::format("{} {}/{} ({}%), {} left", what, done, total, 100 * done / total,
                   describeDuration(left)));
}

void ProgressLine::erase() {
  if (std::exchange(visible_, false)) writeToStderr("\r\033[K");
}

}  // namespace kinrow
