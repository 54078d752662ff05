#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kinrow {

/// Nothing if the charset is unknown or the text is not in it.
std::optional<std::string> toUtf8(std::string_view text, const std::string& charset);

}  // namespace kinrow
