#pragma once

#include "tools/cli/command.h"

namespace kinrow::match {

Command matchCommand();
Command openingsCommand();

}  // namespace kinrow::match
