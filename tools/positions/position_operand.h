#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/records/position_reader.h"
#include "tools/cli/arguments.h"

namespace kinrow {

/// The options that say how a POSITION is read, after the command's own.
std::vector<Option> withPositionOptions(std::vector<Option> options);

/// Whether there is such a file, or the word has an extension and so is meant as one.
bool namesFile(const std::string& word);

/// The words with a blank after each.
std::string positionTextOf(std::span<const std::string> words);

/// The position that the words spell, or else the last one of the file that they name.
records::TypedPosition positionFrom(std::span<const std::string> words, const Arguments& arguments,
                                    const Game& usualGame = {});

}  // namespace kinrow
