#pragma once

#include "tools/cli/command.h"

namespace kinrow {

Command statusCommand();
Command bestCommand();
Command solveCommand();
Command benchCommand();

}  // namespace kinrow
