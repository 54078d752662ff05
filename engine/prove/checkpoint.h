#pragma once

#include <span>
#include <string>

#include "engine/game/position.h"
#include "engine/platform/file.h"
#include "engine/prove/resources.h"

namespace kinrow {

/// A copy on disk of the table of one solve. All that the provers have learnt is in the table, so a
/// solve that starts again with it soon catches up. No search may run during a call.
class Checkpoint {
 public:
  Checkpoint(std::string path, const Position& position, const Resources& resources);

  /// Fills the table from the file, if there is one. Throws Error, changing nothing, for a file
  /// that is damaged or is of another solve.
  void restore() const;

  /// Writes beside the file and renames, so that a kill leaves the old file or the new one. Throws
  /// Error.
  void save();

  /// Saves at first often, later each minute, and never for over a tenth of the time.
  void saveIfDue();

  void discard() const;

 private:
  void readBlocks(std::istream& file, bool intoTable) const;
  void write(const File& file) const;

  std::string path_;
  Resources resources_;

  /// All that must be the same for the table to be of use.
  std::string description_;
  Microseconds nextSave_ = std::chrono::seconds(1);
};

}  // namespace kinrow
