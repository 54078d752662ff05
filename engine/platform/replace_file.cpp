#include "engine/platform/replace_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <random>
#include <tuple>

#include "engine/base/sealed_file.h"

namespace kinrow {
namespace {

namespace fs = std::filesystem;

/// Where the path leads, even if there is no file there yet.
fs::path linkTargetOf(const std::string& path) {
  constexpr int kMostLinks = 40;
  if (path.find('\0') != std::string::npos)
    throw FileError("write", path, "its name has a NUL byte");
  fs::path target = path;
  std::error_code ignored;
  for (int links = 0; fs::is_symlink(target, ignored); ++links) {
    if (links == kMostLinks) throw FileError("write", path, "its symbolic links form a loop");
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  return target;
}

fs::path folderOf(const fs::path& file) {
  return file.parent_path() / ".";
}

/// How the names of a file's lock and drafts begin. Its own name might leave no room for more.
std::string hiddenStemOf(const fs::path& file) {
  return ".kinrow-" + std::to_string(checksumOf(file.filename().string()));
}

bool isSameFile(const File& file, const std::string& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(file.descriptor(), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/// A file system that has no owners or modes is no reason to fail.
void copyOwnerAndMode(const fs::path& from, const File& to) {
  struct stat old {};
  if (stat(from.c_str(), &old) != 0) return;
  std::ignore = fchown(to.descriptor(), old.st_uid, old.st_gid);
  std::ignore = fchmod(to.descriptor(), old.st_mode & 07777);
}

/// A rename is safe from a power cut only once its folder is on the disk.
void syncFolderOf(const fs::path& file) {
  const File folder(open(folderOf(file).c_str(), O_RDONLY | O_CLOEXEC), "");
  fsync(folder.descriptor());
}

}  // namespace

void replaceFile(const std::string& path, std::string_view bytes) {
  replaceFile(path, [&](const File& file) { file.write(bytes); });
}

void replaceFile(const std::string& path, const FileWriter& write) {
  if (std::error_code ignored; fs::is_other(path, ignored))
    return write(File(path, File::Mode::kAppend));
  const fs::path target = linkTargetOf(path);
  const std::string draft =
      folderOf(target) / (hiddenStemOf(target) + ".draft" + std::to_string(std::random_device()()));
  try {
    const File file(draft, File::Mode::kCreate);
    copyOwnerAndMode(target, file);
    write(file);
    file.sync();
    if (std::rename(draft.c_str(), target.c_str()) != 0)
      throw FileError("move", draft, systemCause());
  } catch (const FileError& error) {
    std::remove(draft.c_str());
    throw FileError("write", path, error.cause());
  }
  syncFolderOf(target);
}

PathLock::PathLock(const std::string& path) {
  const fs::path target = linkTargetOf(path);
  const std::string stem = hiddenStemOf(target);
  const std::string name = folderOf(target) / (stem + ".lock");
  try {
    // The last owner may remove the file between the opening and the locking.
    while (!isSameFile(file_, name)) {
      file_ = File(name, File::Mode::kAppend);
      file_.lock();
    }
  } catch (const FileError& error) {
    throw FileError("write", path, error.cause());
  }
  std::error_code failure;
  for (fs::directory_iterator at(folderOf(target), failure), end; at != end;
       at.increment(failure)) {
    if (at->path().filename().string().starts_with(stem + ".draft")) fs::remove(*at, failure);
  }
}

PathLock::~PathLock() {
  std::remove(file_.name().c_str());
}

}  // namespace kinrow
