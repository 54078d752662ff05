#pragma once

#include "tools/cli/command.h"

namespace kinrow::analysis {

Command analyseCommand();
Command reviewCommand();

}  // namespace kinrow::analysis
