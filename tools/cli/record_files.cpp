#include "tools/cli/record_files.h"

#include <limits>
#include <utility>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/platform/file.h"
#include "engine/records/record_reader.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/platform/console.h"

namespace kinrow {
namespace {

/// Reads files one after another, and keeps the count of games and the exit status across them.
class RecordFileRun {
 public:
  RecordFileRun(const Arguments& arguments,
                const std::function<void(const records::GameRecord&)>& visit,
                const records::NoteVisitor& onNote)
      : settings_(requestFrom(arguments).readSettings()),
        wanted_(arguments.integer("number", 1, std::numeric_limits<int>::max())),
        visit_(visit),
        onNote_(onNote) {}

  void read(const std::string& path) {
    name_ = path == "-" ? "stdin" : path;
    settings_.fileName = path;
    const int64_t before = count_;
    bool hasNotes = false;
    records::NoteVisitor onNote;
    if (onNote_) {
      onNote = [&](const Game& game, const std::string& key, const records::Note& note) {
        hasNotes = visiting_ = true;
        onNote_(game, key, note);
        visiting_ = false;
      };
    }
    try {
      const File file = path == "-" ? File::standardInput() : File(path, File::Mode::kRead);
      records::readRecords(records::readRecordBytes(file), settings_,
                           {[&](const records::GameRecord& record) { take(record); },
                            [&](const records::BadRecord& bad) { reject(bad); },
                            [&](const records::BadRecord& doubt) { warn(doubt); }, onNote});
      if (count_ == before && !hasNotes) throw Error("there is no game in it");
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

  void take(const records::GameRecord& record) {
    if (!countAndWant()) return;
    const bool overruled = settings_.game && settings_.game->variant() != record.game().variant();
    if (overruled && !std::exchange(saidOverruled_, true)) {
      printError(fmt::format("{}: the file says that it is {}, so --game is not used", name_,
                             record.game().spec()));
    }
    records::GameRecord numbered = record;
    numbered.number = count_;
    visiting_ = true;
    visit_(numbered);
    visiting_ = false;
  }

  void reject(const records::BadRecord& bad) {
    if (!countAndWant()) return;
    complain(fmt::format("{}: line {}, game {}: {}", name_, bad.line, count_, bad.cause));
  }

  void warn(const records::BadRecord& doubt) const {
    if (wanted_.value_or(count_ + 1) != count_ + 1) return;
    printError(fmt::format("{}: line {}, game {}: warning: {}", name_, doubt.line, count_ + 1,
                           doubt.cause));
  }

  void complain(const std::string& message) {
    printError(message);
    status_ = kExitBadInput;
  }

  records::ReadSettings settings_;
  std::optional<int64_t> wanted_;
  const std::function<void(const records::GameRecord&)>& visit_;
  const records::NoteVisitor& onNote_;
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
                 {kNumberOption,
                  kEncodingOption,
                  kPairsOption,
                  kZeroBasedOption,
                  {"variations", "", "take each variation as a game, not only the main line"}});
  return options;
}

int visitRecordFiles(const std::vector<std::string>& paths, const Arguments& arguments,
                     const std::function<void(const records::GameRecord&)>& visit,
                     const records::NoteVisitor& onNote) {
  RecordFileRun run(arguments, visit, onNote);
  for (const std::string& path : paths) run.read(path);
  return run.finish();
}

std::vector<std::string> recordPathsFrom(const Arguments& arguments) {
  if (!arguments.operands().empty()) return arguments.operands();
  if (isTerminal(StandardStream::kInput))
    throw Error("name a FILE with games, or - for stdin; see --help");
  return {"-"};
}

}  // namespace kinrow
