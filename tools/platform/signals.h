#pragma once

#include <atomic>
#include <span>

namespace kinrow {

/// The numbers of the signals that ask a program to end, such as that of Ctrl-C.
std::span<const int> interruptSignals();

/// From now on, one of those sets the returned flag and ends a blocked read. A second ends the
/// process.
const std::atomic<bool>& catchInterrupts();

bool wasInterrupted();

}  // namespace kinrow
