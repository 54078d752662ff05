#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string_view>

#include "protocol/input_queue.h"
#include "protocol/log.h"

namespace kinrow::protocol {

/// A line cut at its first blank.
struct Request {
  /// The text must outlive the request.
  explicit Request(std::string_view text);

  /// Of a line that is too long, this reads what was kept.
  explicit Request(const InputLine& line) : Request(line.tooLong ? line.head : line.text) {}

  /// In lower case.
  std::string command;
  std::string_view arguments;
};

/// The GUI or match runner at the other end of two streams. Every line that passes is logged.
class Client {
 public:
  Client(File input, File output);

  /// Waits for the next line. Nothing once the input has ended or a reply could not be written.
  std::optional<InputLine> receive();

  /// The next line, if it has arrived and is wanted.
  std::optional<InputLine> receiveIf(const std::function<bool(const InputLine&)>& isWanted);

  /// The number of the line that `receive` returned last.
  uint64_t currentLine() const { return currentLine_; }

  /// Sends a line in one write, as some clients require. May be called from any thread.
  void send(std::string_view text);

  /// As `send`, for a text whose line ends are meant.
  void sendLines(std::string text);

  /// Whether nobody reads the replies any more.
  bool isGone();

  InputQueue& input() { return input_; }
  Log& log() { return log_; }

 private:
  std::optional<InputLine> logged(std::optional<InputLine> line);

  InputQueue input_;
  File output_;
  Log log_;
  uint64_t currentLine_ = 0;
  std::mutex outputMutex_;
  std::atomic<bool> gone_ = false;
};

}  // namespace kinrow::protocol
