#pragma once

#include <optional>
#include <string_view>

namespace kinrow::web {

/// A file of tools/web/page, as it was compiled in. Nothing is read from the disk.
std::optional<std::string_view> pageFile(std::string_view name);

}  // namespace kinrow::web
