#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/runtime/options.h"

/// The engine's Options under the names that clients know them by.
namespace kinrow::protocol {

/// An `option name ...` line for each, with these values as the defaults.
std::vector<std::string> declareOptions(const Options& defaults);

/// Returns false if no option has this name, in any letter case. Throws Error for a bad value.
bool setNamedOption(Options& options, std::string_view name, std::string_view value);

std::string declareCheck(std::string_view name, bool value);
std::string declareString(std::string_view name, std::string_view value);

/// Reads `true` or `false`. Throws an Error that names the option.
bool parseCheck(std::string_view name, std::string_view value);

/// UCI writes the empty string as `<empty>`.
std::string parseString(std::string_view value);

}  // namespace kinrow::protocol
