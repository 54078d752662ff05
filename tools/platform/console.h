#pragma once

#include <cstddef>
#include <cstdint>

namespace kinrow {

enum class StandardStream : uint8_t { kInput, kOutput, kErrors };

bool isTerminal(StandardStream stream);

/// Whether stdout is a terminal that takes the ANSI codes for colours.
bool terminalHasColours();

/// The columns of the terminal on stderr, or 80.
size_t terminalWidth();

}  // namespace kinrow
