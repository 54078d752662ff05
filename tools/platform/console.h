#pragma once

#include <cstddef>
#include <cstdint>

namespace kinrow {

enum class StandardStream : uint8_t { kInput, kOutput, kErrors };

/// While it lives, the standard streams carry UTF-8 with lines ended by LF, and a
/// terminal acts on the ANSI codes.
class ConsoleSetUp {
 public:
  ConsoleSetUp();
  ~ConsoleSetUp();  // NOLINT(performance-trivially-destructible): only Windows has work for it
  ConsoleSetUp(const ConsoleSetUp&) = delete;
  ConsoleSetUp& operator=(const ConsoleSetUp&) = delete;

 private:
  [[maybe_unused]] unsigned codePageBefore_ = 0;
};

bool isTerminal(StandardStream stream);

/// Whether stdout is a terminal that takes the ANSI codes for colours.
bool terminalHasColours();

/// The columns of the terminal on stderr, or 80.
size_t terminalWidth();

}  // namespace kinrow
