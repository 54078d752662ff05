#pragma once

#include <string_view>
#include <vector>

#include "tools/cli/arguments.h"
#include "tools/cli/exit_status.h"

namespace kinrow {

/// One `kinrow COMMAND`. Its help, its manual page and its completion all come from here.
struct Command {
  std::string_view name;

  /// What follows the options in the usage line, such as "[POSITION]"; empty if nothing may.
  std::string_view operands;

  /// Half a line, for the list of commands.
  std::string_view summary;
  std::string_view description;

  /// Whole command lines.
  std::vector<std::string_view> examples;

  /// Besides the shared options. One with a shared option's name replaces it.
  std::vector<Option> options;

  /// Returns the exit status. An Error that it throws is printed, and gives kExitBadInput.
  int (*run)(const Arguments&) = nullptr;

  std::string_view alias{};
};

/// In the order of the help.
std::vector<Command> allCommands();

Command statusCommand();
Command bestCommand();
Command solveCommand();
Command benchCommand();
Command verifyCommand();
Command analyseCommand();
Command reviewCommand();
Command convertCommand();
Command dbCommand();
Command playCommand();
Command serveCommand();
Command bookCommand();
Command selfplayCommand();
Command trainCommand();
Command calibrateCommand();
Command manualCommand();

namespace loop {
Command learnCommand();
}  // namespace loop

namespace match {
Command matchCommand();
Command openingsCommand();
}  // namespace match

}  // namespace kinrow
