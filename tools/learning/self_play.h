#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/platform/stored_file.h"
#include "tools/learning/self_player.h"

namespace kinrow {

/// The numbers of the games in a sample file. Throws Error.
std::set<uint32_t> gameNumbersIn(const std::string& path);

/// Appends the games with these numbers that the file lacks, on all the options' threads, until it
/// is interrupted. Returns how many games the file then has. Throws Error as a StoredFile does, or
/// if the file was begun with other settings.
size_t playSamples(const std::string& path, Reuse reuse, const SelfPlayRecipe& recipe,
                   Options options, std::vector<uint32_t> numbers);

}  // namespace kinrow
