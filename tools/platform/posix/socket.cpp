#include "tools/platform/socket.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include "engine/base/error.h"

namespace kinrow {

void startSockets() {}

std::string socketCause() {
  return systemCause();
}

void setNoDelay(intptr_t socket) {
  const int on = 1;
  setsockopt(static_cast<int>(socket), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

int localPortOf(intptr_t socket) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(static_cast<int>(socket), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

}  // namespace kinrow
