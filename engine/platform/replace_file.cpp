#include "engine/platform/replace_file.h"

#include <filesystem>
#include <random>

#include "engine/base/path.h"
#include "engine/base/sealed_file.h"
#include "engine/platform/os.h"

namespace kinrow {
namespace {

namespace fs = std::filesystem;

fs::path targetOf(const std::string& path) {
  if (path.find('\0') != std::string::npos)
    throw FileError("write", path, "its name has a NUL byte");
  return os::followLinks(path);
}

fs::path folderOf(const fs::path& file) {
  return file.parent_path() / ".";
}

/// How the names of a file's lock and drafts begin. Its own name might leave no room for more.
std::string hiddenStemOf(const fs::path& file) {
  return ".kinrow-" + std::to_string(checksumOf(fromPath(file.filename())));
}

std::string hiddenPathOf(const fs::path& file, const std::string& ending) {
  return fromPath(file.parent_path() / (hiddenStemOf(file) + ending));
}

void removeIfThere(const std::string& path) {
  std::error_code ignored;
  fs::remove(toPath(path), ignored);
}

}  // namespace

void replaceFile(const std::string& path, std::string_view bytes) {
  replaceFile(path, [&](const File& file) { file.write(bytes); });
}

void replaceFile(const std::string& path, const FileWriter& write) {
  if (std::error_code ignored; fs::is_other(toPath(path), ignored))
    return write(File(path, File::Mode::kAppend));
  const fs::path target = targetOf(path);
  const std::string draft = hiddenPathOf(target, ".draft" + std::to_string(std::random_device()()));
  try {
    const File file(draft, File::Mode::kCreate);
    os::copyPermissions(target, file);
    write(file);
    file.sync();
    os::moveOver(file, target);
  } catch (const FileError& error) {
    removeIfThere(draft);
    throw FileError("write", path, error.cause());
  }
}

PathLock::PathLock(const std::string& path) {
  const fs::path target = targetOf(path);
  const std::string stem = hiddenStemOf(target);
  const std::string name = hiddenPathOf(target, ".lock");
  try {
    // The last owner may remove the file between the opening and the locking.
    while (!os::isSameFile(file_, name)) {
      file_ = File(name, File::Mode::kAppend);
      file_.lock();
    }
  } catch (const FileError& error) {
    throw FileError("write", path, error.cause());
  }
  std::error_code failure;
  for (fs::directory_iterator at(folderOf(target), failure), end; at != end;
       at.increment(failure)) {
    if (fromPath(at->path().filename()).starts_with(stem + ".draft")) fs::remove(*at, failure);
  }
}

PathLock::~PathLock() {
  removeIfThere(file_.name());
}

}  // namespace kinrow
