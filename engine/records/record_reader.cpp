#include "engine/records/record_reader.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/line_reader.h"
#include "engine/records/binary_pos.h"
#include "engine/records/formats.h"
#include "engine/records/match_file.h"
#include "engine/records/opening_tags.h"
#include "engine/records/renlib.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tokens.h"
#include "engine/records/tree_replay.h"
#include "engine/records/yixin_database.h"

namespace kinrow::records {
namespace {

void requireShortLines(std::string_view text) {
  for (TextLines lines(text); !lines.atEnd(); lines.advance()) {
    if (lines.text().size() <= LineReader::kMaxLineBytes) continue;
    throw Error(fmt::format("line {} is longer than 1 MB", lines.number()));
  }
}

/// The first line may be a title, or damaged.
bool looksLikeMatchFile(std::string_view text) {
  TextLines lines(text);
  for (int count = 0; count < 2; ++count, lines.advance()) {
    const std::string_view line = lines.text();
    if (line.starts_with('{') && trim(line.substr(1)).starts_with('"')) return true;
  }
  return false;
}

void readMatchGames(std::string_view text, Reading& reading) {
  for (TextLines lines(text); !lines.atEnd(); lines.advance()) {
    reading.at(lines.number());
    reading.deliver([&] {
      const MatchGame game = parseMatchLine(lines.text());
      GameRecord record = game.record;
      for (std::string& player : record.players) player = readableName(player);
      record.comment = readableText(record.comment);
      record.tree.reset();
      if (game.ruledOpening) addOpeningTags(record, *game.ruledOpening);
      return record;
    });
  }
}

void readPositionNotes(std::string_view bytes, const RecordVisitor& visitor, Reading& reading) {
  const std::string& charset = reading.settings().encoding;
  if (visitor.onNote) return readYixinDatabase(bytes, charset, visitor.onNote);
  Notebook notes;
  readYixinDatabase(bytes, charset, std::bind_front(&Notebook::add, &notes));
  notes.visitTrees([&](GameTree tree) { deliverTree(std::move(tree), reading); });
}

}  // namespace

void readRecords(std::string_view bytes, const ReadSettings& settings,
                 const RecordVisitor& visitor) {
  if (bytes.starts_with(kSqliteMagic)) {
    throw Error("this is an SQLite file; if it is a Kinrow database, use kinrow db export");
  }
  Reading reading(settings, visitor);
  const std::string& name = settings.fileName;
  if (looksLikeRenLib(bytes, name)) return readRenLib(bytes, reading);
  if (looksLikeYixinDatabase(bytes, name)) return readPositionNotes(bytes, visitor, reading);
  if (looksLikeBinaryPos(bytes, name)) return readBinaryPos(bytes, reading);

  const std::string text = normalizeText(bytes, settings.encoding);
  const std::string_view first = TextLines(text).text();
  if (first.empty()) throw Error("there is no game in it");
  if (first.starts_with('<')) return readRif(text, reading);
  if (looksLikeEpisode(text)) return readEpisode(text, reading);
  const bool isMatchFile = looksLikeMatchFile(text);
  if (!isMatchFile && !looksLikePgn(text) && looksLikeSgf(text)) return readSgf(text, reading);

  requireShortLines(text);
  if (isMatchFile) return readMatchGames(text, reading);
  if (looksLikePgn(text)) return readPgn(text, reading);
  if (looksLikeBdt(text)) return readBdt(text, reading);
  if (looksLikePsq(text)) return readPsq(text, reading);
  // Under gravity, bare numbers are columns.
  if (!(settings.game && settings.game->hasGravity()) && !settings.zeroBased) {
    if (looksLikeRec(text)) return readRec(text, reading);
    if (looksLikeYixinSave(text)) return readYixinSave(text, reading);
    if (looksLikePairs(text)) return readPairs(text, reading);
  }
  readMoveLists(text, reading);
}

std::string readRecordBytes(const File& file) {
  const uint64_t size = file.size();
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  while (std::max<uint64_t>(bytes.size(), size) <= kMaxRecordFileBytes) {
    const size_t count = file.read(buffer);
    if (count == 0) return bytes;
    // Doubling all the way would take three times the limit.
    if (bytes.size() > kMaxRecordFileBytes / 8) bytes.reserve(kMaxRecordFileBytes + buffer.size());
    bytes.append(buffer.data(), count);
  }
  throw Error(fmt::format("a record file may hold at most {} MB", kMaxRecordFileBytes >> 20));
}

}  // namespace kinrow::records
