#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Paths are UTF-8 text everywhere. On Windows, std::filesystem's own conversions from and to
// std::string assume another charset, so these stand in for them.
namespace kinrow {

inline std::filesystem::path toPath(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

inline std::string fromPath(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace kinrow
