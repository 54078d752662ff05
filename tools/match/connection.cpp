#include "tools/match/connection.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/io/line_reader.h"

namespace kinrow::match {
namespace {

/// How soon a wait notices that the match is stopping.
constexpr Milliseconds kWaitSlice{50};
constexpr Milliseconds kTimeToExit{500};
constexpr size_t kKeptErrorBytes = 1024;

ChildProcess startEngine(const Launch& launch, const Reaper& reaper) {
  try {
    return {launch, reaper};
  } catch (const Error& error) {
    throw Forfeit(Ending::kCrash, fmt::format("cannot be started: {}", error.what()));
  }
}

}  // namespace

Connection::Connection(const Launch& launch, std::string name, const MatchContext& context)
    : context_(context), name_(std::move(name)), process_(startEngine(launch, context.reaper)) {}

void Connection::ask(std::string_view lines, std::string_view awaited, Timeout timeout) {
  if (context_.isStopping()) throw Cancelled();
  awaited_ = awaited;
  timeout_ = timeout;
  answerBytes_ = 0;
  lastLine_.clear();
  askedAt_ = heardAt_ = Clock::now();
  tell(lines);
}

void Connection::tell(std::string_view lines) {
  log("<", lines);
  const ChildProcess::Delivery delivery = process_.send(lines);
  if (delivery == ChildProcess::Delivery::kInputClosed) throw crashForfeit("closed its input");
  // A pipe holds many times the longest request, so it fills only if nobody reads it.
  if (delivery == ChildProcess::Delivery::kInputFull) {
    throw Forfeit(Ending::kHang, "stopped reading its input");
  }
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

void Connection::sendQuit(std::string_view line) {
  log("<", line);
  if (process_.send(line) == ChildProcess::Delivery::kSent) process_.awaitExit(kTimeToExit);
}

std::optional<std::string_view> Connection::takeLine() {
  for (size_t end = 0; (end = output_.find_first_of("\r\n", consumed_)) != std::string::npos;) {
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
  if (context_.isStopping()) throw Cancelled();
  const auto left = std::chrono::ceil<Milliseconds>(askedAt_ + timeout_.time - Clock::now());
  const ChildProcess::Received received = process_.receive(std::clamp(left, Milliseconds(0), wait));
  heardAt_ = Clock::now();
  answerBytes_ += received.output.size() + received.errors.size();
  output_ += received.output;
  keepErrors(received.errors);

  if (received.outputEnded) throw crashForfeit("closed its output");
  // The pipes stay open after a crash if the engine had handed them to a child of its own.
  if (received.timedOut && process_.awaitExit(Milliseconds(0))) throw crashForfeit("");
  if (elapsed() > timeout_.time) throw timeoutForfeit();
}

void Connection::keepErrors(std::string_view errors) {
  log("!", errors);
  lastErrors_ += errors;
  lastErrors_.erase(0, lastErrors_.size() - std::min(lastErrors_.size(), kKeptErrorBytes));
}

void Connection::log(std::string_view arrow, std::string_view lines) const {
  if (context_.log == nullptr) return;
  for (const std::string_view line : splitWords(lines, "\r\n")) {
    context_.log->write(fmt::format("{} {} ", name_, arrow), line);
  }
}

Forfeit Connection::timeoutForfeit() const {
  std::string message = fmt::format("sent no {} within {} ms", awaited_, timeout_.time.count());
  if (!lastLine_.empty()) message += "; its last line was " + quote(lastLine_);
  return {timeout_.otherwise, message};
}

Forfeit Connection::crashForfeit(std::string_view symptom) {
  std::string message = process_.awaitExit(kTimeToExit).value_or(std::string(symptom));
  message += fmt::format(" before its {}", awaited_);
  keepErrors(process_.receive(Milliseconds(0)).errors);
  const std::vector<std::string_view> errors = splitWords(lastErrors_, "\r\n");
  if (!errors.empty()) message += "; its last error was " + quote(errors.back());
  return {Ending::kCrash, message};
}

}  // namespace kinrow::match
