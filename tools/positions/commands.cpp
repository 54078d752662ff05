#include "tools/positions/commands.h"

namespace kinrow {

std::vector<Command> positionCommands() {
  return {statusCommand(), bestCommand(), solveCommand(), benchCommand()};
}

}  // namespace kinrow
