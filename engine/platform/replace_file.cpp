#include "engine/platform/replace_file.h"

#include <cstdio>

namespace kinrow {

void replaceFile(const std::string& path, std::string_view bytes) {
  replaceFile(path, [&](const File& file) { file.write(bytes); });
}

void replaceFile(const std::string& path, const std::function<void(const File&)>& write) {
  const std::string draft = path + ".tmp";
  try {
    write(File(draft, File::Mode::kOverwrite));
    if (std::rename(draft.c_str(), path.c_str()) != 0)
      throw FileError("move", draft, systemCause());
  } catch (const FileError& error) {
    std::remove(draft.c_str());
    throw FileError("write", path, error.cause());
  }
}

}  // namespace kinrow
