#include "tools/platform/socket.h"

#include <winsock2.h>

#include "engine/platform/windows/win32.h"

namespace kinrow {

void startSockets() {
  WSADATA unused;
  WSAStartup(MAKEWORD(2, 2), &unused);
}

std::string socketCause() {
  return win32::lastCause();
}

void setNoDelay(intptr_t socket) {
  const BOOL on = TRUE;
  setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof on);
}

int localPortOf(intptr_t socket) {
  sockaddr_in address{};
  int size = sizeof address;
  getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

}  // namespace kinrow
