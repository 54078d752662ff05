#pragma once

#include <cstdint>

namespace kinrow {

/// Turns Nagle's algorithm off, also on the sockets that this one accepts.
void setNoDelay(intptr_t socket);

int localPortOf(intptr_t socket);

}  // namespace kinrow
