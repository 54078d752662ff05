#include "tools/cli/command.h"

namespace kinrow {

std::vector<Command> allCommands() {
  std::vector<Command> commands;
  for (const auto group :
       {positionCommands, proofCommands, analysisCommands, recordCommands, playCommands,
        webCommands, matchCommands, bookCommands, learningCommands, manualCommands}) {
    for (Command& command : group()) commands.push_back(std::move(command));
  }
  return commands;
}

}  // namespace kinrow
