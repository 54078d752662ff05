#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/records/game_record.h"
#include "engine/records/position_notes.h"
#include "engine/records/renlib.h"

namespace kinrow::records {

inline const std::vector<std::string_view> kWrittenFormats{"moves", "fen", "sgf", "psq", "pgn",
                                                           "svg",   "lib", "pos", "db"};

bool isBinaryFormat(std::string_view format);

/// One game in one of kWrittenFormats; a text has a last line end. Throws Error for another format,
/// or for a game that the format cannot hold.
std::string writeRecord(const GameRecord& record, std::string_view format);

/// One file of any number of games. A format that joins them gives its bytes only at the end.
class RecordFileWriter {
 public:
  static constexpr size_t kMaxDiagrams = 100;

  explicit RecordFileWriter(std::string_view format) : format_(format) {}

  /// The bytes that can be written now. Throws Error for a game that the file cannot hold, and may
  /// then be given the next.
  std::string add(const GameRecord& record);

  /// Whether it can take no game at all.
  bool isFull() const;

  /// The rest of the file. Empty if there was no game.
  std::string finish();

 private:
  std::string format_;
  size_t count_ = 0;
  std::vector<GameRecord> diagrams_;
  RenLibWriter library_;
  Notebook notes_;
};

}  // namespace kinrow::records
