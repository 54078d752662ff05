#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/game_record.h"
#include "engine/records/position_notes.h"
#include "tools/cli/arguments.h"

// Record files as the commands take them.
namespace kinrow {

/// The options that visitRecordFiles reads, after the command's own.
std::vector<Option> withRecordOptions(std::vector<Option> options);

/// Visits the games of the files; `-` is stdin. Each bad record or unreadable file is reported on
/// stderr, and the rest are still read. `onNote` is as in RecordVisitor. Returns the exit status.
int visitRecordFiles(const std::vector<std::string>& paths, const Arguments& arguments,
                     const std::function<void(const records::GameRecord&)>& visit,
                     const records::NoteVisitor& onNote = {});

/// The operands, or stdin if there are none. Throws Error if that would wait on a terminal.
std::vector<std::string> recordPathsFrom(const Arguments& arguments);

}  // namespace kinrow
