#pragma once

#include <atomic>
#include <vector>

namespace kinrow {

/// The numbers of the signals that ask a program to end, such as that of Ctrl-C.
std::vector<int> interruptSignals();

/// From now on, one of those sets the returned flag and ends a blocked read. A second Ctrl-C ends
/// the process.
const std::atomic<bool>& catchInterrupts();

bool wasInterrupted();

}  // namespace kinrow
