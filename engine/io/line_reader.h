#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "engine/io/text_decoder.h"
#include "engine/platform/file.h"

namespace kinrow {

struct InputLine {
  /// Without the line end. Empty if the line is too long.
  std::string text;
  bool tooLong = false;
  uint64_t number = 0;

  /// The first few words of a line that is too long, to tell what was refused.
  std::string head{};
};

/// Reads lines from a file or a pipe as they arrive, in bounded memory. It takes LF, CRLF and CR
/// line ends, a last line without one, and what TextDecoder does.
class LineReader {
 public:
  static constexpr size_t kMaxLineBytes = 1 << 20;
  static constexpr const char* kTooLongCause = "the line is longer than 1 MB";

  explicit LineReader(File file) : file_(std::move(file)) {}

  /// Nothing at the end of input, or once Ctrl-C is caught. A line past the limit is reported as
  /// soon as it gets there, and the rest of it is passed over. Throws FileError.
  std::optional<InputLine> next();

 private:
  bool refill();

  File file_;
  TextDecoder decoder_;
  std::string decoded_;
  size_t consumed_ = 0;
  uint64_t lineCount_ = 0;
  bool afterCarriageReturn_ = false;
  bool skippingLongLine_ = false;
};

}  // namespace kinrow
