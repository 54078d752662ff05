#include "tools/analysis/commands.h"

namespace kinrow {

std::vector<Command> analysisCommands() {
  return {analysis::analyseCommand(), analysis::reviewCommand()};
}

}  // namespace kinrow
