#include "tools/learning/commands.h"

namespace kinrow {

std::vector<Command> learningCommands() {
  return {selfplayCommand(), trainCommand()};
}

}  // namespace kinrow
