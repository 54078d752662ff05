#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/platform/stored_file.h"
#include "engine/records/record_writer.h"
#include "tools/cli/arguments.h"
#include "tools/cli/exit_status.h"

namespace kinrow {

constexpr Option kOutOption{"out", "FILE", "write to this file instead of stdout"};

/// Not even --force lets an output replace what it is made from. Throws Error.
void requireNoInput(std::string_view option, const std::string& output,
                    const std::vector<std::string>& inputs);

/// Games in one format, on stdout or in the file that --out names.
class RecordOutput {
 public:
  /// Throws Error for a file that would be lost, and for a binary format on a terminal.
  RecordOutput(const Arguments& arguments, const std::string& format,
               const std::vector<std::string>& inputs);

  /// A game that the format cannot hold is reported. Throws Error once the file can hold no more.
  void add(const records::GameRecord& record);
  void write(std::string_view bytes);

  /// Returns the exit status.
  int finish();

 private:
  std::string format_;
  records::RecordFileWriter writer_;
  std::optional<StoredFile> file_;
  std::string unwritten_;
  int status_ = kExitDone;
};

}  // namespace kinrow
