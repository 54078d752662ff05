#include "tools/match/game_files.h"

#include <algorithm>
#include <deque>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/line_reader.h"
#include "engine/records/pgn_writer.h"
#include "engine/records/sgf_writer.h"

namespace kinrow::match {
namespace {

/// An editor may have put a byte-order mark or blank lines first.
constexpr size_t kLatestStart = 16;

constexpr FileKind kMatchKind{"a match file", "{", kLatestStart};
constexpr FileKind kSgfKind{"an SGF file", "(;", kLatestStart};
constexpr FileKind kPgnKind{"a PGN file", "[Event ", kLatestStart};

std::string sgfOf(const records::MatchGame& game) {
  return records::toSgf(game.record);
}

std::string pgnOf(const records::MatchGame& game) {
  return records::toPgn(game.record, std::to_string(game.number));
}

std::string tailOf(const File& file, uint64_t size) {
  size = std::min(size, file.size());
  return file.readAt(file.size() - size, size);
}

/// Makes the file end with a whole line: drops its last one, or else supplies a missing line end.
void mendEnd(StoredFile& stored, bool dropLastLine) {
  const File& file = stored.open();
  if (file.readAt(0, 4).find('\0') != std::string::npos) {
    throw Error(quotePath(file.name()) + " is in UTF-16; save it as UTF-8 to add games to it");
  }
  const std::string tail = tailOf(file, 2 * LineReader::kMaxLineBytes);
  if (dropLastLine) {
    const size_t kept = tail.find_last_of("\r\n", tail.find_last_not_of(kBlanks)) + 1;
    file.truncate(file.size() - tail.size() + kept);
  } else if (!tail.ends_with('\n')) {
    stored.append("\n");
  }
}

/// A run that ended between two files has left all or part of its last game out of this one.
void catchUp(StoredFile& stored, const std::deque<records::MatchGame>& lastTwo,
             std::string (*textOf)(const records::MatchGame&)) {
  const std::string before = lastTwo.size() > 1 ? textOf(lastTwo.front()) : "";
  const std::string last = textOf(lastTwo.back());
  const std::string tail =
      stored.isResumed() ? tailOf(stored.open(), before.size() + last.size()) : "";
  const size_t start = before.empty() ? 0 : tail.rfind(before);
  if (start == std::string::npos) return;
  const std::string_view written = std::string_view(tail).substr(start + before.size());
  if (!tail.ends_with(last) && last.starts_with(written))
    stored.append(last.substr(written.size()));
}

}  // namespace

GameFiles::GameFiles(const GameFilePaths& paths, Reuse reuse) {
  if (paths.out) out_.emplace(*paths.out, kMatchKind, reuse);
  if (paths.sgf) sgf_.emplace(*paths.sgf, kSgfKind, reuse);
  if (paths.pgn) pgn_.emplace(*paths.pgn, kPgnKind, reuse);
}

void GameFiles::recover(Standings& standings) {
  if (out_ && out_->isResumed()) {
    std::deque<records::MatchGame> lastTwo;
    const bool whole = records::readMatchFile(out_->path(), [&](const records::MatchGame& game) {
      standings.add(game);
      lastTwo.push_back(game);
      if (lastTwo.size() > 2) lastTwo.pop_front();
    });
    mendEnd(*out_, !whole);
    if (sgf_ && !lastTwo.empty()) catchUp(*sgf_, lastTwo, sgfOf);
    if (pgn_ && !lastTwo.empty()) catchUp(*pgn_, lastTwo, pgnOf);
  }
  for (std::optional<StoredFile>* const file : {&out_, &sgf_, &pgn_}) {
    if (*file) (*file)->open();
  }
}

void GameFiles::append(const records::MatchGame& game) {
  if (out_) out_->append(records::toMatchLine(game));
  if (sgf_) sgf_->append(sgfOf(game));
  if (pgn_) pgn_->append(pgnOf(game));
}

}  // namespace kinrow::match
