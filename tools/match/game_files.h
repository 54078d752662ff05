#pragma once

#include <optional>
#include <string>

#include "engine/platform/file.h"
#include "tools/match/standings.h"

namespace kinrow::match {

/// A file that only grows, and that no other match may write meanwhile. Its methods throw Error.
class AppendOnlyFile {
 public:
  /// Refuses a file that already holds something, unless `resume`.
  AppendOnlyFile(const std::string& path, bool resume);

  const std::string& path() const { return file_.name(); }

  /// Goes straight to the system, so that a kill after this loses nothing.
  void append(std::string_view text) const { file_.write(text); }

  /// Makes the file end with a whole line: drops its last one, or else supplies a missing line end.
  void mendEnd(bool dropLastLine) const;

 private:
  File file_;
};

struct GameFilePaths {
  std::optional<std::string> out;
  std::optional<std::string> sgf;
  std::optional<std::string> pgn;
};

/// The files that get each finished game. Its methods throw Error.
class GameFiles {
 public:
  GameFiles(const GameFilePaths& paths, bool resume);

  /// Counts the games that the match file already has, and readies it for more.
  void recover(Standings& standings) const;

  void append(const records::MatchGame& game) const;

 private:
  std::optional<AppendOnlyFile> out_;
  std::optional<AppendOnlyFile> sgf_;
  std::optional<AppendOnlyFile> pgn_;
};

}  // namespace kinrow::match
