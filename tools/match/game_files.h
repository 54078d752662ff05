#pragma once

#include <optional>
#include <string>

#include "engine/platform/stored_file.h"
#include "tools/match/standings.h"

namespace kinrow::match {

struct GameFilePaths {
  std::optional<std::string> out;
  std::optional<std::string> sgf;
  std::optional<std::string> pgn;
};

/// The files that get each finished game. Its methods throw Error.
class GameFiles {
 public:
  GameFiles(const GameFilePaths& paths, Reuse reuse);

  /// Counts the games that the match file already has, and readies all the files for more.
  void recover(Standings& standings);

  void append(const records::MatchGame& game);

 private:
  std::optional<StoredFile> out_;
  std::optional<StoredFile> sgf_;
  std::optional<StoredFile> pgn_;
};

}  // namespace kinrow::match
