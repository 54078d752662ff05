#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace kinrow {

/// Visits each line that is not blank, trimmed, in any encoding that LineReader knows. Throws Error
/// if the file cannot be read, and puts "PATH:LINE: " before an Error that the visitor throws.
void forEachLine(const std::string& path, const std::function<void(std::string_view)>& visit);

}  // namespace kinrow
