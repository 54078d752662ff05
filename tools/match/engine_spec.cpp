#include "tools/match/engine_spec.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/game/game.h"
#include "engine/runtime/options.h"

namespace kinrow::match {
namespace {

constexpr int kLongestSeconds = 1'000'000;

Milliseconds parseMilliseconds(std::string_view key, std::string_view text, int min) {
  return Milliseconds(parseInteger(key, text, min, kLongestSeconds * 1000));
}

TimeControl parseTimeControl(std::string_view text) {
  const std::vector<std::string_view> parts = splitFields(text, '+');
  if (parts.size() > 2) throw Error("tc is written SECONDS+INCREMENT, not " + quote(text));
  const auto seconds = [](std::string_view what, std::string_view part, double min) {
    return Milliseconds(std::llround(1000 * parseDecimal(what, part, min, kLongestSeconds)));
  };
  return {seconds("the seconds of tc", parts[0], 0.001),
          seconds("the increment of tc", parts.size() == 2 ? parts[1] : "0", 0)};
}

Protocol parseProtocol(std::string_view text) {
  if (equalsIgnoringCase(text, "ugi")) return Protocol::kUgi;
  if (equalsIgnoringCase(text, "uci")) return Protocol::kUci;
  if (equalsIgnoringCase(text, "gomocup")) return Protocol::kGomocup;
  throw Error("proto must be ugi, uci or gomocup, not " + quote(text));
}

bool parseSwitch(std::string_view key, std::string_view text) {
  if (text != "on" && text != "off") {
    throw Error(fmt::format("{} must be on or off, not {}", key, quote(text)));
  }
  return text == "on";
}

/// False if the key names no limit.
bool applyLimit(MoveLimits& limits, std::string_view key, std::string_view value) {
  if (key == "tc") {
    limits.clock = parseTimeControl(value);
  } else if (key == "movetime") {
    limits.moveTime = parseMilliseconds(key, value, 1);
  } else if (key == "nodes") {
    limits.nodes = parseInteger(key, value, 1, std::numeric_limits<int64_t>::max());
  } else if (key == "depth") {
    limits.depth = parseInteger(key, value, 1, kMaxCells);
  } else {
    return false;
  }
  return true;
}

void applySetting(EngineSpec& spec, const std::string& key, const std::string& value) {
  constexpr std::string_view kOptionPrefix = "option.";
  if (key.starts_with(kOptionPrefix) && key != kOptionPrefix) {
    spec.options.push_back({key.substr(kOptionPrefix.size()), value});
  } else if (key == "cmd") {
    spec.launch.program = value;
  } else if (key == "arg") {
    spec.launch.arguments.push_back(value);
  } else if (key == "args") {
    for (const std::string_view word : splitWords(value)) spec.launch.arguments.emplace_back(word);
  } else if (key == "dir") {
    if (!std::filesystem::is_directory(toPath(value)))
      throw Error("there is no folder " + quotePath(value));
    spec.launch.directory = value;
  } else if (key == "name") {
    spec.name = value;
  } else if (key == "proto") {
    spec.protocol = parseProtocol(value);
  } else if (key == "threads") {
    spec.threads = parseInteger(key, value, 1, Options::kMaxThreads);
  } else if (key == "hash") {
    spec.hashMegabytes = parseInteger(key, value, 1, Options::kMaxHashMegabytes);
  } else if (key == "book") {
    spec.withoutBook = !parseSwitch(key, value);
  } else if (key == "margin") {
    spec.margin = parseMilliseconds(key, value, 0);
  } else if (key == "timeout") {
    spec.timeout = parseMilliseconds(key, value, 1);
  } else if (key == "startup") {
    spec.startup = parseMilliseconds(key, value, 1);
  } else if (key == "ping") {
    spec.ping = parseSwitch(key, value);
  } else if (key == "restart") {
    spec.restartsEachGame = parseSwitch(key, value);
  } else if (!applyLimit(spec.limits, key, value)) {
    throw Error("unknown engine setting " + quote(key) + "; see --help");
  }
}

void applySettings(EngineSpec& spec, const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    const size_t equals = word.find('=');
    if (equals == std::string::npos) {
      throw Error("an engine's settings are written KEY=VALUE, as in cmd=PATH, not " + quote(word));
    }
    // It would reach the engine as a command of its own.
    if (word.find_first_of("\r\n") != std::string::npos) {
      throw Error(quote(word) + " holds a line break");
    }
    applySetting(spec, word.substr(0, equals), word.substr(equals + 1));
  }
}

EngineSpec parseEngine(const std::vector<std::string>& own,
                       const std::vector<std::string>& shared) {
  EngineSpec spec;
  applySettings(spec, shared);
  const MoveLimits sharedLimits = std::exchange(spec.limits, {});
  applySettings(spec, own);
  if (spec.limits.isEmpty()) spec.limits = sharedLimits;

  if (spec.launch.program.empty()) throw Error("each --engine needs cmd=PATH");
  if (spec.limits.isEmpty()) throw Error("give a limit: --movetime, --nodes, --depth or --tc");
  const std::string file = fromPath(toPath(spec.launch.program).filename());
  if (spec.name.empty()) spec.name = file;
  const auto namesProtocol = [](const std::string& word) { return word.starts_with("proto="); };
  if (file.starts_with("pbrain-") && std::ranges::none_of(own, namesProtocol) &&
      std::ranges::none_of(shared, namesProtocol)) {
    spec.protocol = Protocol::kGomocup;
  }
  return spec;
}

}  // namespace

std::string EngineSpec::fingerprint() const {
  const TimeControl clock = limits.clock.value_or(TimeControl());
  std::string text = fmt::format(
      "{}\n{}\n{} {} {} {} {} {} {} {} {}\n", name, launch.program, static_cast<int>(protocol),
      threads.value_or(0), hashMegabytes.value_or(0), withoutBook, clock.base.count(),
      clock.increment.count(), limits.moveTime.value_or(Milliseconds(0)).count(),
      limits.nodes.value_or(0), limits.depth.value_or(0));
  for (const std::string& argument : launch.arguments) text += argument + "\n";
  for (const EngineOption& option : options) text += option.name + "=" + option.value + "\n";
  return text;
}

std::vector<EngineSpec> parseEngines(const std::vector<std::vector<std::string>>& engines,
                                     const std::vector<std::string>& shared) {
  std::vector<EngineSpec> specs;
  for (const std::vector<std::string>& words : engines) {
    EngineSpec spec = parseEngine(words, shared);
    const std::string wanted = spec.name;
    for (int copy = 2; std::ranges::count(specs, spec.name, &EngineSpec::name) > 0; ++copy) {
      spec.name = fmt::format("{}-{}", wanted, copy);
    }
    specs.push_back(std::move(spec));
  }
  return specs;
}

double parseDecimal(std::string_view what, std::string_view text, double min, double max) {
  double value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc() || end != text.data() + text.size() || !(value >= min) ||
      value > max) {
    throw Error(
        fmt::format("{} must be a number from {} to {}, not {}", what, min, max, quote(text)));
  }
  return value;
}

}  // namespace kinrow::match
