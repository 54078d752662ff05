#include "tools/match/commands.h"

namespace kinrow {

std::vector<Command> matchCommands() {
  return {match::matchCommand(), match::openingsCommand()};
}

}  // namespace kinrow
