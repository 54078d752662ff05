#include "tools/match/game_files.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/line_reader.h"
#include "engine/records/pgn_writer.h"
#include "engine/records/sgf_writer.h"

namespace kinrow::match {

AppendOnlyFile::AppendOnlyFile(const std::string& path, bool resume)
    : file_(path, resume ? File::Mode::kReadAndAppend : File::Mode::kAppend) {
  if (!file_.tryLock()) {
    throw Error(quotePath(path) +
                " is already being written; each shard and each format needs its own file");
  }
  if (!resume && file_.size() > 0) {
    throw Error(quotePath(path) +
                " already exists; name another file, or go on with a match by --resume");
  }
}

void AppendOnlyFile::mendEnd(bool dropLastLine) const {
  const uint64_t size = file_.size();
  if (size == 0) return;
  if (file_.readAt(0, 4).find('\0') != std::string::npos) {
    throw Error(quotePath(path()) + " is in UTF-16; save it as UTF-8 to add games to it");
  }
  if (!dropLastLine) {
    if (file_.readAt(size - 1, 1) != "\n") append("\n");
    return;
  }
  const uint64_t tailStart = size - std::min<uint64_t>(size, 2 * LineReader::kMaxLineBytes);
  const std::string tail = file_.readAt(tailStart, size - tailStart);
  const size_t kept = tail.find_last_of("\r\n", tail.find_last_not_of(kBlanks)) + 1;
  file_.truncate(tailStart + kept);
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
