#include "tools/cli/record_output.h"

#include <filesystem>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "tools/cli/terminal.h"
#include "tools/platform/console.h"

namespace kinrow {

void requireNoInput(std::string_view option, const std::string& output,
                    const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    std::error_code ignored;
    if (!std::filesystem::equivalent(toPath(output), toPath(input), ignored)) continue;
    throw Error(fmt::format("--{} would overwrite the record {}", option, input));
  }
}

RecordOutput::RecordOutput(const Arguments& arguments, const std::string& format,
                           const std::vector<std::string>& inputs)
    : format_(format), writer_(format) {
  if (const std::optional<std::string> path = arguments.text("out")) {
    requireNoInput("out", *path, inputs);
    // A library of the same format may hold years of work, so none counts as the command's own.
    file_.emplace(*path, FileKind{"a record", ""}, Reuse{Reuse::kRefuse, arguments.has("force")});
  } else if (records::isBinaryFormat(format) && isTerminal(StandardStream::kOutput)) {
    throw Error(format + " is not text; name a file with --out");
  }
}

void RecordOutput::add(const records::GameRecord& record) {
  std::string bytes;
  try {
    bytes = writer_.add(record);
  } catch (const Error& error) {
    if (writer_.isFull()) throw;
    printError(fmt::format("a game is left out: {}", error.what()));
    status_ = kExitBadInput;
  }
  write(bytes);
}

void RecordOutput::write(std::string_view bytes) {
  if (bytes.empty()) return;
  if (file_) {
    unwritten_ += bytes;
  } else if (records::isBinaryFormat(format_)) {
    File::standardOutput().write(bytes);
  } else {
    printLine(bytes.substr(0, bytes.size() - 1));
  }
}

int RecordOutput::finish() {
  write(writer_.finish());
  if (file_ && !unwritten_.empty()) file_->replace(unwritten_);
  return status_;
}

}  // namespace kinrow
