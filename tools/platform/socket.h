#pragma once

#include <cstdint>
#include <string>

namespace kinrow {

/// Call it before any other use of sockets.
void startSockets();

/// Why the last call on a socket failed.
std::string socketCause();

/// Turns Nagle's algorithm off, also on the sockets that this one accepts.
void setNoDelay(intptr_t socket);

int localPortOf(intptr_t socket);

}  // namespace kinrow
