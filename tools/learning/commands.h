#pragma once

#include "tools/cli/command.h"

namespace kinrow {

Command selfplayCommand();
Command trainCommand();

}  // namespace kinrow
