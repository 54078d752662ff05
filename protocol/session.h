#pragma once

#include <optional>
#include <string>

#include "engine/game/game.h"
#include "engine/platform/file.h"
#include "engine/runtime/options.h"

namespace kinrow {

/// What the command line gave a session to start from.
struct SessionSettings {
  std::optional<Game> game;
  Options options;
  std::string logFile;
};

/// Is the engine on two streams, in the dialect that the first command picks, until the
/// client quits or its input ends. Returns the exit status.
int runSession(const SessionSettings& settings, File input, File output);

}  // namespace kinrow
