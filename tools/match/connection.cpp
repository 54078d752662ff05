#include "tools/match/connection.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include <fmt/core.h>

#include "engine/base/text.h"
#include "protocol/line_reader.h"

namespace kinrow::match {
namespace {

/// How soon a wait notices that the match is stopping.
constexpr Milliseconds kWaitSlice{50};
constexpr Milliseconds kTimeToExit{500};
constexpr size_t kKeptErrorBytes = 1024;

}  // namespace

Connection::Connection(const Launch& launch, std::string name, const Surroundings& surroundings)
    : surroundings_(surroundings), name_(std::move(name)), process_(launch, surroundings.reaper) {}

void Connection::ask(std::string_view lines, std::string_view awaited, Patience patience) {
  if (surroundings_.isStopping()) throw Cancelled();
  awaited_ = awaited;
  patience_ = patience;
  answerBytes_ = 0;
  lastLine_.clear();
  askedAt_ = heardAt_ = Clock::now();
  tell(lines);
}

void Connection::tell(std::string_view lines) {
  log("<", lines);
  // A pipe holds many times the longest request, so it fills only if nobody reads it.
  const ssize_t count = write(process_.input(), lines.data(), lines.size());
  if (count < 0 && errno == EPIPE) throw death("closed its input");
  if (count != std::ssize(lines)) throw Forfeit(Ending::kHang, "stopped reading its input");
}

std::string_view Connection::readLine() {
  for (;;) {
    if (const std::optional<std::string_view> line = pollLine(kWaitSlice)) return *line;
  }
}

std::optional<std::string_view> Connection::pollLine(Milliseconds wait) {
  if (const std::optional<std::string_view> line = takeLine()) return line;
  receive(wait);
  return takeLine();
}

void Connection::sayGoodbye(std::string_view line) {
  log("<", line);
  if (write(process_.input(), line.data(), line.size()) > 0) process_.awaitExit(kTimeToExit);
}

std::optional<std::string_view> Connection::takeLine() {
  for (size_t end = 0; (end = output_.find('\n', consumed_)) != std::string::npos;) {
    const std::string_view line =
        trim(std::string_view(output_).substr(consumed_, end - consumed_));
    consumed_ = end + 1;
    if (line.empty()) continue;
    log(">", line);
    return lastLine_ = line;
  }
  return std::nullopt;
}

void Connection::receive(Milliseconds wait) {
  output_.erase(0, std::exchange(consumed_, 0));
  if (output_.size() > LineReader::kMaxLineBytes) {
    throw Forfeit(Ending::kFlood, "printed a line of more than 1 MB");
  }
  if (answerBytes_ > kMaxAnswerBytes) {
    throw Forfeit(Ending::kFlood, fmt::format("printed more than {} MB and no {}",
                                              kMaxAnswerBytes >> 20, awaited_));
  }
  if (surroundings_.isStopping()) throw Cancelled();
  const auto left = std::chrono::ceil<Milliseconds>(askedAt_ + patience_.time - Clock::now());
  std::array<pollfd, 2> pipes{
      {{process_.output(), POLLIN, 0}, {errorsOpen_ ? process_.errors() : -1, POLLIN, 0}}};
  const int ready = poll(pipes.data(), pipes.size(),
                         static_cast<int>(std::clamp(left, Milliseconds(0), wait).count()));
  heardAt_ = Clock::now();

  if (pipes[1].revents != 0) readErrors();
  if (pipes[0].revents != 0 && !readInto(output_, process_.output())) {
    throw death("closed its output");
  }
  // The pipes stay open after a crash if the engine had handed them to a child of its own.
  if (ready == 0 && process_.awaitExit(Milliseconds(0))) throw death("");
  if (elapsed() > patience_.time) throw silence();
}

/// False at the end of the stream.
bool Connection::readInto(std::string& text, int descriptor) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(descriptor, buffer.data(), buffer.size());
  if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR);
  text.append(buffer.data(), count);
  answerBytes_ += count;
  return true;
}

void Connection::readErrors() {
  const size_t known = lastErrors_.size();
  errorsOpen_ = readInto(lastErrors_, process_.errors());
  log("!", std::string_view(lastErrors_).substr(known));
  lastErrors_.erase(0, lastErrors_.size() - std::min(lastErrors_.size(), kKeptErrorBytes));
}

void Connection::log(std::string_view arrow, std::string_view lines) const {
  if (surroundings_.log == nullptr) return;
  for (const std::string_view line : splitWords(lines, "\r\n")) {
    surroundings_.log->write(fmt::format("{} {} ", name_, arrow), line);
  }
}

Forfeit Connection::silence() const {
  std::string message = fmt::format("sent no {} within {} ms", awaited_, patience_.time.count());
  if (!lastLine_.empty()) message += "; its last line was " + quote(lastLine_);
  return {patience_.otherwise, message};
}

Forfeit Connection::death(std::string_view symptom) {
  std::string message = process_.awaitExit(kTimeToExit).value_or(std::string(symptom));
  message += fmt::format(" before its {}", awaited_);
  readErrors();
  const std::vector<std::string_view> errors = splitWords(lastErrors_, "\r\n");
  if (!errors.empty()) message += "; its last error was " + quote(errors.back());
  return {Ending::kCrash, message};
}

}  // namespace kinrow::match
