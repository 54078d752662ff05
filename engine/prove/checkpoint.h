#pragma once

#include <span>
#include <string>

#include "engine/game/position.h"
#include "engine/platform/stored_file.h"
#include "engine/prove/resources.h"

namespace kinrow {

/// A copy on disk of the table of one solve. All that the provers have learnt is in the table, so a
/// solve that starts again with it soon catches up. No search may run during a call.
class Checkpoint {
 public:
  /// Claims the limits' file, as a StoredFile does. They must outlive it.
  Checkpoint(const Limits& limits, const Position& position, const Resources& resources);

  /// Fills the table from the file; false if there is none. Throws Error, changing nothing, for a
  /// file that is damaged or is of another solve, unless the limits force its replacement.
  bool restore() const;

  /// Saves at first often, later each minute, and never for over a tenth of the time. A failure is
  /// only a warning.
  void saveIfDue();

  /// For the end of the work, when a failure cannot be made good.
  void saveAtLast();

  void discard() const { file_.remove(); }

 private:
  void requireUsable(std::istream& file) const;
  void readBlocks(std::istream& file, bool intoTable) const;
  void write(const File& file) const;

  StoredFile file_;
  const WarningHandler& warn_;
  bool force_;
  Resources resources_;

  /// All that must be the same for the table to be of use.
  std::string description_;
  Microseconds nextSave_ = std::chrono::seconds(1);
};

}  // namespace kinrow
