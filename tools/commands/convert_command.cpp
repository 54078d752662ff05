#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/json/answers.h"
#include "engine/records/record_writer.h"
#include "engine/records/svg_writer.h"
#include "tools/cli/record_files.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"

namespace kinrow {
namespace {

constexpr size_t kMaxDiagrams = 100;

int runConvert(const Arguments& arguments) {
  const std::string format = arguments.choice("to", records::kWrittenFormats);
  const bool asJson = wantsJson(arguments);
  const auto print = [](std::string_view text) { printLine(text.substr(0, text.size() - 1)); };
  std::vector<records::GameRecord> diagrams;
  int status = kExitDone;

  const auto convert = [&](const records::GameRecord& record) {
    if (format == "svg" && !asJson) {
      diagrams.push_back(record);
      if (diagrams.size() <= kMaxDiagrams) return;
      throw Error(fmt::format("a picture holds at most {} games; use --number", kMaxDiagrams));
    }
    std::string text;
    try {
      text = records::writeRecord(record, format);
    } catch (const Error& error) {
      printError(fmt::format("a game is left out: {}", error.what()));
      status = kExitBadInput;
      return;
    }
    asJson ? printLine(jsonLine(json::convertedAnswer(record, text))) : print(text);
  };
  const int readStatus = visitRecordFiles(recordPathsFrom(arguments), arguments, convert);
  if (!diagrams.empty()) print(records::toSvg(diagrams));
  return std::max(status, readStatus);
}

}  // namespace

Command convertCommand() {
  return {
      "convert",
      "[FILE...]",
      "rewrite game records, or draw them",
      "Reads psq, rec, SGF, PGN, match files, move lists and Connect Four digits, whatever the\n"
      "file is called, and writes the games to stdout. --game supplies the rule or the size\n"
      "where a file has none. A bad game is reported, and the others are still written.",
      {"kinrow convert game.psq --to sgf",
       "kinrow convert games.sgf --number 3 --to svg > game.svg",
       "kinrow convert columns.txt --zero-based --to moves"},
      withRecordOptions({{"to", "FORM", "moves (the default), fen, sgf, psq, pgn or svg"}}),
      runConvert,
  };
}

}  // namespace kinrow
