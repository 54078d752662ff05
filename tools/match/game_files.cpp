#include "tools/match/game_files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "protocol/line_reader.h"
#include "tools/records/pgn_writer.h"
#include "tools/records/sgf_writer.h"

namespace kinrow::match {
namespace {

/// Zero for a pipe or a terminal.
off_t sizeOfFile(const Descriptor& file) {
  struct stat status {};
  return fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

}  // namespace

GrowingFile::GrowingFile(const std::string& path, bool resume)
    : path_(path), file_(path, (resume ? O_RDWR : O_WRONLY) | O_CREAT | O_APPEND) {
  if (flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Error(quotePath(path) +
                " is already being written; each shard and each format needs its own file");
  }
  if (!resume && sizeOfFile(file_) > 0) {
    throw Error(quotePath(path) +
                " already exists; name another file, or go on with a match by --resume");
  }
}

void GrowingFile::append(std::string_view text) const {
  file_.writeAll(text, path_);
}

void GrowingFile::mendEnd(bool dropLastLine) const {
  const off_t size = sizeOfFile(file_);
  if (size == 0) return;
  if (readAt(0, 4).find('\0') != std::string::npos) {
    throw Error(quotePath(path_) + " is in UTF-16; save it as UTF-8 to add games to it");
  }
  if (!dropLastLine) {
    if (readAt(size - 1, 1) != "\n") append("\n");
    return;
  }
  const off_t tailStart = std::max<off_t>(size - 2 * LineReader::kMaxLineBytes, 0);
  const std::string tail = readAt(tailStart, size - tailStart);
  const size_t kept = tail.find_last_of("\r\n", tail.find_last_not_of(kBlanks)) + 1;
  if (ftruncate(file_.get(), tailStart + static_cast<off_t>(kept)) != 0) {
    throw Error(fmt::format("cannot mend {}: {}", quotePath(path_), systemCause()));
  }
}

std::string GrowingFile::readAt(off_t offset, size_t size) const {
  std::string bytes(size, '\0');
  const ssize_t count = pread(file_.get(), bytes.data(), size, offset);
  if (count < 0) throw Error(fmt::format("cannot read {}: {}", quotePath(path_), systemCause()));
  bytes.resize(count);
  return bytes;
}

GameFiles::GameFiles(const GameFilePaths& paths, bool resume) {
  if (paths.out) out_.emplace(*paths.out, resume);
  if (paths.sgf) sgf_.emplace(*paths.sgf, resume);
  if (paths.pgn) pgn_.emplace(*paths.pgn, resume);
}

void GameFiles::recover(Standings& standings) const {
  if (!out_) return;
  const bool whole = records::readMatchFile(
      out_->path(), [&](const records::MatchGame& game) { standings.add(game); });
  out_->mendEnd(!whole);
}

void GameFiles::append(const records::MatchGame& game) const {
  if (out_) out_->append(records::toMatchLine(game));
  if (sgf_) sgf_->append(records::toSgf(game.record));
  if (pgn_) pgn_->append(records::toPgn(game.record, std::to_string(game.number)));
}

}  // namespace kinrow::match
