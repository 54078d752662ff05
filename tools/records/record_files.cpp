#include "tools/records/record_files.h"

#include <limits>
#include <utility>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/platform/file.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/platform/console.h"
#include "tools/records/record_reader.h"

namespace kinrow::records {
namespace {

std::string readRecordBytes(const std::string& path) {
  const File file = path == "-" ? File::standardInput() : File(path, File::Mode::kRead);
  const uint64_t size = file.size();
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  while (std::max<uint64_t>(bytes.size(), size) <= kMaxRecordFileBytes) {
    const size_t count = file.read(buffer);
    if (count == 0) return bytes;
    // Doubling all the way would take three times the limit.
    if (bytes.size() > kMaxRecordFileBytes / 8) bytes.reserve(kMaxRecordFileBytes + buffer.size());
    bytes.append(buffer.data(), count);
  }
  throw Error(fmt::format("a record file may hold at most {} MB", kMaxRecordFileBytes >> 20));
}

/// Reads files one after another, and keeps the count of games and the exit status across them.
class RecordFileRun {
 public:
  RecordFileRun(const Arguments& arguments, const std::function<void(const GameRecord&)>& visit)
      : settings_{gameFrom(arguments), arguments.has("zero-based"), arguments.has("variations")},
        wanted_(arguments.integer("number", 1, std::numeric_limits<int>::max())),
        visit_(visit) {}

  void read(const std::string& path) {
    name_ = path == "-" ? "stdin" : path;
    const int64_t before = count_;
    try {
      readRecords(readRecordBytes(path), settings_,
                  {[&](const GameRecord& record) { take(record); },
                   [&](const BadRecord& bad) { reject(bad); }});
      if (count_ == before) throw Error("there is no game in it");
    } catch (const Error& error) {
      if (visiting_) throw;
      const auto* const fileError = dynamic_cast<const FileError*>(&error);
      complain(name_ + ": " + (fileError != nullptr ? fileError->cause() : error.what()));
    }
  }

  int finish() {
    if (wanted_ && *wanted_ > count_ && status_ == kExitDone) {
      complain(fmt::format("--number is {}, but the last game is number {}", *wanted_, count_));
    }
    return status_;
  }

 private:
  bool countAndWant() { return ++count_ == wanted_ || !wanted_; }

  void take(const GameRecord& record) {
    if (!countAndWant()) return;
    const bool overruled = settings_.game && settings_.game->variant() != record.game().variant();
    if (overruled && !std::exchange(saidOverruled_, true)) {
      printError(fmt::format("{}: the file says that it is {}, so --game is not used", name_,
                             record.game().spec()));
    }
    visiting_ = true;
    visit_(record);
    visiting_ = false;
  }

  void reject(const BadRecord& bad) {
    if (!countAndWant()) return;
    complain(fmt::format("{}: line {}, game {}: {}", name_, bad.line, count_, bad.cause));
  }

  void complain(const std::string& message) {
    printError(message);
    status_ = kExitBadInput;
  }

  ReadSettings settings_;
  std::optional<int64_t> wanted_;
  const std::function<void(const GameRecord&)>& visit_;
  std::string name_;
  int64_t count_ = 0;
  int status_ = kExitDone;
  bool saidOverruled_ = false;

  /// An Error from the visitor, such as a full disk, is not the file's fault and ends the run.
  bool visiting_ = false;
};

}  // namespace

std::vector<Option> withRecordOptions(std::vector<Option> options) {
  options.insert(options.end(),
                 {{"number", "N", "take only game N, counted from 1"},
                  {"zero-based", "", "Connect Four digits count columns from 0"},
                  {"variations", "", "take each SGF variation as a game, not only the main line"}});
  return options;
}

int visitRecordFiles(const std::vector<std::string>& paths, const Arguments& arguments,
                     const std::function<void(const GameRecord&)>& visit) {
  RecordFileRun run(arguments, visit);
  for (const std::string& path : paths) run.read(path);
  return run.finish();
}

std::vector<std::string> recordPathsFrom(const Arguments& arguments) {
  if (!arguments.operands().empty()) return arguments.operands();
  if (isTerminal(StandardStream::kInput))
    throw Error("name a FILE with games, or - for stdin; see --help");
  return {"-"};
}

}  // namespace kinrow::records
