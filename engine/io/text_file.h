#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "engine/base/error.h"

namespace kinrow {

/// Visits each line that is not blank, trimmed, in any encoding that LineReader knows. Throws Error
/// if the file cannot be read, and puts "PATH:LINE: " before an Error that the visitor throws.
void forEachLine(const std::string& path, const std::function<void(std::string_view)>& visit);

/// The same, with each line's number.
void forEachNumberedLine(const std::string& path,
                         const std::function<void(std::string_view, uint64_t)>& visit);

/// The error with "PATH:LINE: " before it.
Error errorInLine(const std::string& path, uint64_t number, const Error& error);

}  // namespace kinrow
