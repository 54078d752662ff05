#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/platform/file.h"
#include "engine/records/game_record.h"
#include "engine/records/position_notes.h"

namespace kinrow::records {

constexpr size_t kMaxRecordFileBytes = 256 << 20;

/// How a Kinrow database begins, which is no record file.
constexpr std::string_view kSqliteMagic = "SQLite format 3";

struct ReadSettings {
  /// Supplies the rule or the size where a file has none.
  std::optional<Game> game;

  /// Whether Connect Four digits count columns from 0.
  bool zeroBased = false;

  /// Whether each variation of an SGF game or a library is a game, and not just the main line.
  bool variations = false;

  /// The file's charset, whatever it declares; empty if that is not known.
  std::string encoding{};

  /// What pairs such as `7,7 6,6` are: offsets from the centre, or cells counted from 0 at the top
  /// left. Pairs that could be either are refused without it.
  enum Pairs : uint8_t { kUnknown, kOffsets, kCells };
  Pairs pairs = kUnknown;

  /// Gomocup tells the winner in it, and some binary files have no other signature.
  std::string fileName{};
};

struct BadRecord {
  size_t line = 0;

  /// Names the move, if one is at fault.
  std::string cause;
};

struct RecordVisitor {
  std::function<void(const GameRecord&)> onGame;
  std::function<void(const BadRecord&)> onBadRecord;

  /// Comes before a game that was read by a guess, or only in part. It may be empty.
  std::function<void(const BadRecord&)> onWarning{};

  /// Gets the positions of a file that holds no games. If it is empty, they come as libraries.
  NoteVisitor onNote{};
};

/// Tells the format by the content, and visits the games in order. Their moves are legal and their
/// text is UTF-8. A bad record does not stop the rest. Throws Error if no game can be read at all.
void readRecords(std::string_view bytes, const ReadSettings& settings,
                 const RecordVisitor& visitor);

/// All that `readRecords` needs of a file or a pipe. Throws Error, also past the limit.
std::string readRecordBytes(const File& file);

}  // namespace kinrow::records
