#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/runtime/limits.h"
#include "tools/platform/child_process.h"

namespace kinrow::match {

enum class Protocol : uint8_t { kUgi, kUci, kGomocup };

struct TimeControl {
  Milliseconds base{};
  Milliseconds increment{};
};

/// What an engine may spend on a move. The first limit that it reaches counts.
struct MoveLimits {
  std::optional<TimeControl> clock;
  std::optional<Milliseconds> moveTime;
  std::optional<int64_t> nodes;
  std::optional<int64_t> depth;

  bool isEmpty() const { return !clock && !moveTime && !nodes && !depth; }
};

struct EngineOption {
  std::string name;
  std::string value;
};

/// One `--engine`.
struct EngineSpec {
  std::string name;
  Launch launch;
  Protocol protocol = Protocol::kUgi;
  std::vector<EngineOption> options;
  std::optional<int64_t> threads;
  std::optional<int64_t> hashMegabytes;
  bool withoutBook = false;

  MoveLimits limits;

  /// By how much a move may overstep its time.
  Milliseconds margin{50};

  /// The wait for a move that has no time limit.
  Milliseconds timeout{60'000};

  /// The wait for the handshake, and for the start of each game.
  Milliseconds startup{15'000};

  /// Whether a Gomocup engine must answer ABOUT before each request. By default only Rapfi must.
  std::optional<bool> ping;
  bool restartsEachGame = false;

  /// Everything here that shapes the engine's play, as one text.
  std::string fingerprint() const;
};

/// Reads each engine's `KEY=VALUE` words on top of the words shared by all, except that an engine
/// with limits of its own takes none of the shared ones. Makes the names distinct. Throws Error.
std::vector<EngineSpec> parseEngines(const std::vector<std::vector<std::string>>& engines,
                                     const std::vector<std::string>& shared);

/// A finite decimal number. Throws an Error that names `what` unless it lies in [min, max].
double parseDecimal(std::string_view what, std::string_view text, double min, double max);

}  // namespace kinrow::match
