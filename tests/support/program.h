#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kinrow::test {

/// A program of this build, such as "kinrow".
std::string builtProgram(const std::string& name);

struct Finished {
  /// The exit status, or 128 plus the signal that ended the program.
  int status = 0;
  std::string out;
  std::string err;
  long peakKilobytes = 0;
};

/// A child process on pipes. A read that waits for a minute throws, so a hang fails its test.
class Program {
 public:
  /// The first word is the program, which is looked up on PATH.
  explicit Program(const std::vector<std::string>& command);
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  int pid() const { return pid_; }

  /// Writes exactly these bytes, and meanwhile collects output so that neither side blocks.
  void write(std::string_view bytes);

  /// The next line of stdout without its LF, or nothing at the end of output.
  std::optional<std::string> readLine();

  /// Skips to the next line that starts with the prefix. Throws if the output ends first.
  std::string readUntil(std::string_view prefix);

  void closeOutput();

  /// Closes stdin, and waits for the exit and the output that has not been read yet.
  Finished finish();

 private:
  void exchange(std::string_view& input);

  int pid_ = -1;
  int in_ = -1;
  int out_ = -1;
  int err_ = -1;
  Finished collected_;
};

Finished runKinrow(std::vector<std::string> arguments, std::string_view input = "");

}  // namespace kinrow::test
