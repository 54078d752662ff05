#pragma once

namespace kinrow {

constexpr int kExitDone = 0;
constexpr int kExitCheckFailed = 1;
constexpr int kExitBadInput = 2;

}  // namespace kinrow
