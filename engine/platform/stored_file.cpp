#include "engine/platform/stored_file.h"

#include <filesystem>
#include <utility>

#include "engine/base/path.h"
#include "engine/base/text.h"

namespace kinrow {
namespace {

bool isOfKind(std::string head, const FileKind& kind) {
  // An editor may have saved a text file as UTF-16.
  std::erase(head, '\0');
  return head.find(kind.mark) <= kind.within;
}

}  // namespace

StoredFile::StoredFile(std::string path, const FileKind& kind, Reuse reuse)
    : path_(std::move(path)) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(toPath(path_), ignored);
  if (path_.empty() || is_directory(status)) {
    throw Error(std::string(kind.noun) + " needs the name of a file, not " + quotePath(path_));
  }
  if (is_other(status)) return;
  lock_.emplace(path_);
  if (!std::filesystem::exists(toPath(path_), ignored)) return;
  const std::string head = File(path_, File::Mode::kRead).readAt(0, FileKind::kHeadBytes);
  if (head.empty()) return;

  const bool isOwn = isOfKind(head, kind);
  isResumed_ = isOwn && reuse.ownKind == Reuse::kResume;
  if (isResumed_ || reuse.force || (isOwn && reuse.ownKind == Reuse::kReplace)) return;
  if (!isOwn) {
    throw Error(quotePath(path_) + " already exists and is not " + std::string(kind.noun) +
                "; name another file, or replace it with --force");
  }
  throw Error(
      quotePath(path_) + " already exists; " +
      (reuse.ownKind == Reuse::kOfferResume ? "add --resume to continue it" : "name a new file") +
      ", or replace it with --force");
}

bool StoredFile::tryReplace(const FileWriter& write, const WarningHandler& warn) {
  try {
    replaceFile(path_, write);
    isFailing_ = false;
  } catch (const FileError& error) {
    if (!std::exchange(isFailing_, true) && warn) {
      warn(std::string(error.what()) + "; the work goes on, and the next save will try again");
    }
  }
  return !isFailing_;
}

bool StoredFile::tryReplace(std::string_view bytes, const WarningHandler& warn) {
  return tryReplace([&](const File& file) { file.write(bytes); }, warn);
}

const File& StoredFile::open() {
  if (appended_) return *appended_;
  File file(path_, isResumed_ ? File::Mode::kReadAndAppend : File::Mode::kAppend);
  // Only this lock covers a hard link, or a writer of release 1.0.
  if (lock_) file.lock();
  if (!isResumed_ && file.size() > 0) file.truncate(0);
  return appended_.emplace(std::move(file));
}

void StoredFile::append(std::string_view bytes) {
  const File& file = open();
  const uint64_t size = file.size();
  try {
    file.write(bytes);
  } catch (const FileError&) {
    if (lock_) file.truncate(size);
    throw;
  }
}

void StoredFile::remove() const {
  std::error_code ignored;
  if (lock_) std::filesystem::remove(std::filesystem::canonical(toPath(path_), ignored), ignored);
}

}  // namespace kinrow
