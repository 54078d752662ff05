#include "protocol/client.h"

#include <algorithm>

#include "engine/base/text.h"

namespace kinrow::protocol {

Request::Request(std::string_view text) {
  text = trim(text);
  const size_t end = std::ranges::find_if(text, isBlank) - text.begin();
  command = toLower(text.substr(0, end));
  arguments = trim(text.substr(end));
}

Client::Client(File input, File output)
    : input_(std::move(input)), output_(std::move(output)), gone_(output_.isBroken()) {
  ignoreBrokenPipes();
}

std::optional<InputLine> Client::receive() {
  if (gone_) return std::nullopt;
  std::optional<InputLine> line = logged(input_.take());
  if (line) currentLine_ = line->number;
  return line;
}

std::optional<InputLine> Client::receiveIf(const std::function<bool(const InputLine&)>& isWanted) {
  return logged(input_.takeIf(isWanted));
}

std::optional<InputLine> Client::logged(std::optional<InputLine> line) {
  if (line) log_.write("<< ", line->tooLong ? line->head + "..." : line->text);
  return line;
}

void Client::send(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, isBlank, ' ');
  sendLines(std::move(line));
}

void Client::sendLines(std::string text) {
  const std::scoped_lock lock(outputMutex_);
  log_.write(">> ", text);
  text += '\n';
  try {
    if (!gone_) output_.write(text);
  } catch (const FileError&) {
    gone_ = true;
  }
}

bool Client::isGone() {
  if (!gone_ && output_.isBroken()) gone_ = true;
  return gone_;
}

}  // namespace kinrow::protocol
