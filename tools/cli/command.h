#pragma once

#include <string_view>
#include <vector>

#include "tools/cli/arguments.h"

namespace kinrow {

constexpr int kExitDone = 0;
constexpr int kExitCheckFailed = 1;
constexpr int kExitBadInput = 2;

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

/// The commands in the order of the help, each group from its own folder.
std::vector<Command> allCommands();
std::vector<Command> positionCommands();
std::vector<Command> proofCommands();
std::vector<Command> analysisCommands();
std::vector<Command> recordCommands();
std::vector<Command> playCommands();
std::vector<Command> webCommands();
std::vector<Command> matchCommands();
std::vector<Command> bookCommands();
std::vector<Command> learningCommands();
std::vector<Command> manualCommands();

}  // namespace kinrow
