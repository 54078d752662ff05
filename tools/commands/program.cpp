#include "tools/commands/program.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/engine.h"
#include "engine/platform/file.h"
#include "protocol/log.h"
#include "protocol/session.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"

namespace kinrow {
namespace {

std::vector<Option> sharedOptionsBeside(const Command& command) {
  std::vector<Option> options = sharedOptions();
  std::erase_if(options, [&](const Option& shared) {
    return std::ranges::count(command.options, shared.name, &Option::name) > 0;
  });
  return options;
}

std::string programHelp() {
  std::string help =
      "Kinrow: an engine for tic-tac-toe, m,n,k games, Connect Four, Gomoku, Renju and Caro.\n\n"
      "Usage: kinrow COMMAND [options] [POSITION]\n"
      "       kinrow [options]    speak UCI, UGI or Gomocup on stdin and stdout\n\nCommands:\n";
  for (const Command& command : allCommands()) {
    help += fmt::format("  {:<10}{}\n", command.name, command.summary);
  }
  return help + "\n" + describeOptions("Shared options", sharedOptions()) + "\n" +
         describeOptions("Options without a command", protocolOptions()) +
         "\nkinrow COMMAND --help gives a command's own options, and examples.";
}

std::string commandHelp(const Command& command) {
  const std::string usage = fmt::format("kinrow {} [options] {}", command.name, command.operands);
  std::string help = fmt::format("Usage: {}\n\n{}\n\n", trim(usage), command.description);
  if (!command.options.empty()) help += describeOptions("Options", command.options) + "\n";
  help += describeOptions("Shared options", sharedOptionsBeside(command)) + "\nExamples:";
  for (const std::string_view example : command.examples) help += fmt::format("\n  {}", example);
  return help;
}

int runLineProtocol(const Arguments& arguments) {
  SessionSettings settings{gameFrom(arguments), engineOptionsFrom(arguments),
                           arguments.text("log-file").value_or("")};
  settings.options.ownBook = Options().ownBook;
  settings.options.moveOverhead = Options().moveOverhead;
  settings.options.skillLevel = static_cast<int>(
      arguments.integer("skill-level", 0, Options::kFullStrength).value_or(Options::kFullStrength));
  settings.options.seed = arguments.integer("seed", 0, INT64_MAX).value_or(0);
  return runSession(settings, File::standardInput(), File::standardOutput());
}

/// Takes the command's name off the front of the words.
Command takeCommand(std::vector<std::string>& words) {
  if (!words.empty() && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (words.empty() || words[0].starts_with("--")) {
    Command protocol;
    protocol.options = protocolOptions();
    protocol.run = runLineProtocol;
    return protocol;
  }
  for (Command& command : allCommands()) {
    if (words[0] != command.name && (command.alias.empty() || words[0] != command.alias)) continue;
    words.erase(words.begin());
    return std::move(command);
  }
  throw Error("unknown command " + quote(words[0]) + "; see kinrow --help");
}

int runCommand(std::vector<std::string>& words, Log& log) {
  std::ranges::replace(words, std::string("-h"), std::string("--help"));
  const Command command = takeCommand(words);
  std::vector<Option> options = sharedOptionsBeside(command);
  options.insert(options.end(), command.options.begin(), command.options.end());
  const Arguments arguments(words, options);

  if (arguments.has("help")) {
    printLine(command.name.empty() ? programHelp() : commandHelp(command));
    return kExitDone;
  }
  if (arguments.has("version")) {
    printLine(fmt::format("Kinrow {} ({})", version(), toString(bestInstructionSet())));
    return kExitDone;
  }
  if (command.operands.empty() && !arguments.operands().empty()) {
    throw Error("unexpected " + quote(arguments.operands()[0]) +
                (command.name.empty() ? "; a command comes before its options" : "; see --help"));
  }
  if (!command.name.empty()) {
    log.open(arguments.text("log-file").value_or(""));
    std::string commandLine(command.name);
    for (const std::string& word : words) commandLine.append(" ") += word;
    log.write("kinrow ", commandLine);
  }
  return command.run(arguments);
}

}  // namespace

int runProgram(std::vector<std::string> words) {
  Log log;
  ignoreFileSizeSignal();
  try {
    return runCommand(words, log);
  } catch (const std::bad_alloc&) {
    printError("out of memory; try a smaller --hash");
  } catch (const std::exception& error) {
    log.write("error: ", error.what());
    printError(error.what());
  }
  return kExitBadInput;
}

}  // namespace kinrow
