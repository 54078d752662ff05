#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/platform/file.h"

namespace kinrow {

/// Writes beside the file and renames, so that a kill or a full disk leaves the old file or the new
/// one. Throws FileError.
void replaceFile(const std::string& path, std::string_view bytes);
void replaceFile(const std::string& path, const std::function<void(const File&)>& write);

}  // namespace kinrow
