#pragma once

namespace kinrow {

constexpr int kExitDone = 0;
constexpr int kExitCheckFailed = 1;
constexpr int kExitBadInput = 2;

/// As a shell reports Ctrl-C, so that a script does not take half a job for a whole one.
constexpr int kExitInterrupted = 130;

}  // namespace kinrow
