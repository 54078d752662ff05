#pragma once

#include <string>
#include <vector>

namespace kinrow {

/// Runs the command that the words name, or else the line protocol. Returns the exit status.
int runProgram(std::vector<std::string> words);

}  // namespace kinrow
