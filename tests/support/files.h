#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kinrow::test {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
/// Sanitizers multiply time and memory, so heavy tests shrink and memory tests are skipped.
constexpr bool kSanitized = true;
#else
constexpr bool kSanitized = false;
#endif

/// A path in the source tree, such as "tests/fixtures/x".
std::filesystem::path sourcePath(const std::string& relative);

/// A path in the public data that may lie beside the checkout, such as "connect4/Test_L3_R1".
/// A test skips itself if the path does not exist.
std::filesystem::path sharedDataPath(const std::string& relative);

std::string readFile(const std::filesystem::path& path);
std::vector<std::string> linesOf(std::string_view text);

/// A new folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string path(const std::string& name) const { return folder_ / name; }

  /// Writes a file and returns its path.
  std::string write(const std::string& name, std::string_view content) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace kinrow::test
