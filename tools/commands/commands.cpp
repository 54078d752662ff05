#include "tools/commands/commands.h"

namespace kinrow {

std::vector<Command> allCommands() {
  return {statusCommand(),
          bestCommand(),
          solveCommand(),
          benchCommand(),
          verifyCommand(),
          analyseCommand(),
          reviewCommand(),
          convertCommand(),
          dbCommand(),
          playCommand(),
          serveCommand(),
          match::matchCommand(),
          match::openingsCommand(),
          bookCommand(),
          selfplayCommand(),
          trainCommand(),
          loop::learnCommand(),
          calibrateCommand(),
          manualCommand()};
}

}  // namespace kinrow
