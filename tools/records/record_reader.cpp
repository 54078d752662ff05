#include "tools/records/record_reader.h"

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/line_reader.h"
#include "tools/records/format_readers.h"
#include "tools/records/match_file.h"
#include "tools/records/text_encoding.h"
#include "tools/records/tokens.h"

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
      GameRecord record = parseMatchLine(lines.text()).record;
      for (std::string& player : record.players) player = readableName(player);
      record.comment = readableText(record.comment);
      return record;
    });
  }
}

}  // namespace

void readRecords(std::string_view bytes, const ReadSettings& settings,
                 const RecordVisitor& visitor) {
  const std::string text = normalizeText(bytes);
  const std::string_view first = TextLines(text).text();
  if (first.empty()) throw Error("there is no game in it");
  if (first.starts_with('<')) {
    throw Error("this is XML or HTML, which Kinrow does not read; save the games as SGF");
  }
  Reading reading(settings, visitor);
  const bool isMatchFile = looksLikeMatchFile(text);
  if (!isMatchFile && !looksLikePgn(text) && looksLikeSgf(text)) return readSgf(text, reading);

  requireShortLines(text);
  if (isMatchFile) return readMatchGames(text, reading);
  if (looksLikePgn(text)) return readPgn(text, reading);
  if (looksLikePsq(text)) return readPsq(text, reading);
  // Under gravity, bare numbers are columns.
  if (!(settings.game && settings.game->hasGravity()) && !settings.zeroBased) {
    if (looksLikeRec(text)) return readRec(text, reading);
    if (looksLikeYixinSave(text)) return readYixinSave(text, reading);
    if (looksLikeOffsets(text)) return readOffsets(text, reading);
  }
  readMoveLists(text, reading);
}

}  // namespace kinrow::records
