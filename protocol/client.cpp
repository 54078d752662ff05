#include "protocol/client.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "engine/base/text.h"

namespace kinrow::protocol {
namespace {

/// Whether the output is closed. Waits up to the timeout for it to have room.
bool isBroken(int descriptor, int timeoutMilliseconds) {
  pollfd output{descriptor, POLLOUT, 0};
  return poll(&output, 1, timeoutMilliseconds) > 0 &&
         (output.revents & (POLLERR | POLLHUP | POLLNVAL)) != 0;
}

bool writeWhole(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if ((errno != EINTR && errno != EAGAIN) || isBroken(descriptor, -1)) {
      return false;
    }
  }
  return true;
}

}  // namespace

Request::Request(std::string_view text) {
  text = trim(text);
  const size_t end = std::ranges::find_if(text, isBlank) - text.begin();
  command = toLower(text.substr(0, end));
  arguments = trim(text.substr(end));
}

Client::Client(int input, int output) : inbox_(input), output_(output), gone_(isBroken(output, 0)) {
  std::signal(SIGPIPE, SIG_IGN);
}

std::optional<InputLine> Client::receive() {
  if (gone_) return std::nullopt;
  std::optional<InputLine> line = logged(inbox_.take());
  if (line) currentLine_ = line->number;
  return line;
}

std::optional<InputLine> Client::receiveIf(const std::function<bool(const InputLine&)>& isWanted) {
  return logged(inbox_.takeIf(isWanted));
}

std::optional<InputLine> Client::logged(std::optional<InputLine> line) {
  if (line) log_.write("<< ", line->tooLong ? line->head + "..." : line->text);
  return line;
}

void Client::send(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, isBlank, ' ');
  const std::scoped_lock lock(outputMutex_);
  if (gone_ || !writeWhole(output_, line + '\n')) gone_ = true;
  log_.write(">> ", line);
}

bool Client::isGone() {
  if (!gone_ && isBroken(output_, 0)) gone_ = true;
  return gone_;
}

}  // namespace kinrow::protocol
