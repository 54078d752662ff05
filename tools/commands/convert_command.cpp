#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/json/answers.h"
#include "engine/json/tree_form.h"
#include "engine/records/tree_replay.h"
#include "tools/cli/record_files.h"
#include "tools/cli/record_output.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"

namespace kinrow {
namespace {

int convertToJson(const Arguments& arguments, const std::string& format) {
  if (arguments.has("out")) throw Error("--out does not go with --format json");
  int status = kExitDone;
  const auto convert = [&](const records::GameRecord& record) {
    Json answer;
    try {
      answer = json::convertedAnswer(record, format);
    } catch (const Error& error) {
      printError(fmt::format("a game is left out: {}", error.what()));
      status = kExitBadInput;
      return;
    }
    if (arguments.has("trees")) answer["tree"] = json::treeAnswer(*records::treeOf(record));
    printLine(jsonLine(answer));
  };
  const int readStatus = visitRecordFiles(recordPathsFrom(arguments), arguments, convert);
  return std::max(status, readStatus);
}

int runConvert(const Arguments& arguments) {
  const std::string format = arguments.choice("to", records::kWrittenFormats);
  if (wantsJson(arguments)) return convertToJson(arguments, format);
  if (arguments.has("trees")) throw Error("--trees needs --format json");
  const std::vector<std::string> paths = recordPathsFrom(arguments);
  RecordOutput output(arguments, format, paths);
  const int readStatus =
      visitRecordFiles(paths, arguments, std::bind_front(&RecordOutput::add, &output));
  return std::max(output.finish(), readStatus);
}

}  // namespace

Command convertCommand() {
  return {
      "convert",
      "[FILE...]",
      "rewrite game records, or draw them",
      "Reads psq, rec, SGF, PGN, RenLib's lib and pos, bdt, RIF XML, Yixin and Rapfi databases,\n"
      "PlayOK text, ConnectX episodes, match files and move lists, whatever the file is called,\n"
      "and writes the games to stdout. Variations, comments, labels and tags are kept where the\n"
      "format can hold them. --game supplies the rule or the size where a file has none. A bad\n"
      "game is reported, and the others are still written.",
      {"kinrow convert game.psq --to sgf", "kinrow convert study.sgf --to lib --out study.lib",
       "kinrow convert games.sgf --number 3 --to svg > game.svg",
       "kinrow convert columns.txt --zero-based --to moves"},
      withRecordOptions(
          {{"to", "FORM", "moves (the default), fen, sgf, psq, pgn, svg, lib, pos or db"},
           kOutOption,
           kForceOption,
           {"trees", "", "with --format json, give each game's tree too"}}),
      runConvert,
  };
}

}  // namespace kinrow
