#pragma once

#include <optional>

#include "engine/platform/replace_file.h"

// The one way in which a command writes a file that it was given the name of.

namespace kinrow {

using WarningHandler = std::function<void(const std::string&)>;

/// How to tell the files that a command makes from all others.
struct FileKind {
  static constexpr size_t kHeadBytes = 1 << 16;

  /// Such as "a book".
  std::string_view noun;

  /// Text within the first kHeadBytes of every such file.
  std::string_view mark;

  /// The latest place at which the mark may begin.
  size_t within = 0;
};

/// What to do if the file holds something already.
struct Reuse {
  enum OwnKind : uint8_t {
    kReplace,
    kResume,
    kOfferResume,  ///< refuse it, and mention --resume
    kRefuse,
  };

  OwnKind ownKind = kReplace;

  /// Replaces a file that would be refused, such as one of another kind.
  bool force = false;
};

/// One process's claim on a file, from before the work starts until it has ended. A file is either
/// replaced whole or appended to. The methods throw Error.
class StoredFile {
 public:
  /// Changes nothing. Refuses a file that another has claimed or that `reuse` protects, and a place
  /// that cannot be written.
  StoredFile(std::string path, const FileKind& kind, Reuse reuse);

  const std::string& path() const { return path_; }

  /// Whether it has earlier work to go on from.
  bool isResumed() const { return isResumed_; }

  void replace(std::string_view bytes) const { replaceFile(path_, bytes); }

  /// For work that can go on without it: a failure only warns, once until there is a success.
  bool tryReplace(const FileWriter& write, const WarningHandler& warn);
  bool tryReplace(std::string_view bytes, const WarningHandler& warn);

  /// Opens it for `append`, and empties it unless it is resumed.
  const File& open();

  /// Adds all of the bytes or none. A kill after this loses nothing.
  void append(std::string_view bytes);

  void remove() const;

 private:
  std::string path_;

  /// None for a device or a pipe.
  std::optional<PathLock> lock_;
  std::optional<File> appended_;
  bool isResumed_ = false;
  bool isFailing_ = false;
};

}  // namespace kinrow
