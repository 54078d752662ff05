#include "tools/cli/shared_options.h"

#include <algorithm>
#include <limits>
#include <random>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/platform/machine.h"
#include "tools/cli/terminal.h"

namespace kinrow {

std::vector<Option> sharedOptions() {
  return {
      {"game", "NAME[:WxH[:K]]",
       "tictactoe, mnk, connect4, freestyle, standard, renju, caro or caro-overline"},
      {"format", "FORMAT", "text (the default) or json"},
      {"threads", "N", "threads to use (default 1)"},
      {"hash", "MB", "memory for the search's tables (default 64)"},
      {"movetime", "MS", "time for each search"},
      {"nodes", "N", "nodes for each search"},
      {"depth", "PLIES", "depth of each search"},
      {"no-book", "", "do not use an opening book"},
      {"book-file", "FILE", "use a book made by kinrow book instead of the embedded one"},
      {"weights", "FILE", "use weights made by kinrow train instead of the embedded ones"},
      {"instructions", "SET", "portable, avx2 or avx512 (default: the best that runs here)"},
      {"log-file", "FILE", "append a log to this file"},
      {"help", "", "show this help"},
      {"version", "", "show the version"},
  };
}

std::vector<Option> protocolOptions() {
  return {{"skill-level", "N", "play at a level from 0 to 20 (the default, full strength)"},
          {"seed", "N", "vary the mistakes of the weaker levels"},
          {"force-utf8", "", "ignored; Yixin-Board passes it to every engine"}};
}

json::Request requestFrom(const Arguments& arguments) {
  return json::Request(arguments.fields(), "--");
}

std::optional<Game> gameFrom(const Arguments& arguments) {
  return requestFrom(arguments).game();
}

bool wantsJson(const Arguments& arguments) {
  return arguments.choice("format", {"text", "json"}) == "json";
}

int threadsFrom(const Arguments& arguments, int usual) {
  const auto threads = static_cast<int>(arguments.integer("threads", 1, Options::kMaxThreads)
                                            .value_or(std::min(usual, Options::kMaxThreads)));
  if (threads > 1 && threads > usableProcessors() && ProgressLine::isSeen()) {
    printError(std::to_string(threads) +
               " threads will slow each other down: this machine or container runs " +
               std::to_string(usableProcessors()) + " at once");
  }
  return threads;
}

Options engineOptionsFrom(const Arguments& arguments) {
  Options options = requestFrom(arguments).options();
  options.threads = threadsFrom(arguments, options.threads);
  return options;
}

Limits limitsFrom(const Arguments& arguments, std::optional<Milliseconds> defaultMoveTime) {
  Limits limits = requestFrom(arguments).limits();
  if (!limits.moveTime && !limits.nodes && !limits.depth) limits.moveTime = defaultMoveTime;
  return limits;
}

int parseLevel(std::string_view text) {
  static constexpr std::array<std::string_view, 5> kLevelNames{"beginner", "easy", "medium", "hard",
                                                               "best"};
  constexpr int kLevelsPerName = 5;
  const auto* named = std::ranges::find(kLevelNames, toLower(text));
  if (named != kLevelNames.end()) return kLevelsPerName * (named - kLevelNames.begin());
  const std::optional<int64_t> level = toInteger(text);
  if (level && *level >= 0 && *level <= Options::kFullStrength) return static_cast<int>(*level);
  throw Error("a level is 0 to 20, or beginner, easy, medium, hard or best, not " + quote(text));
}

Options withLevelFrom(const Arguments& arguments, Options options) {
  options.skillLevel = parseLevel(arguments.text("level").value_or("best"));
  options.seed = arguments.integer("seed", 0, std::numeric_limits<int64_t>::max())
                     .value_or(std::random_device()());
  return options;
}

Reuse reuseFrom(const Arguments& arguments) {
  return {arguments.has("resume") ? Reuse::kResume : Reuse::kOfferResume, arguments.has("force")};
}

Shard shardFrom(const Arguments& arguments) {
  const std::string text = arguments.text("shard").value_or("1/1");
  const std::vector<std::string_view> parts = splitFields(text, '/');
  if (parts.size() != 2) throw Error("--shard is written I/N, as in 2/3, not " + quote(text));
  const int64_t count = parseInteger("the N of --shard I/N", parts[1], 1, 1'000'000);
  const int64_t number = parseInteger("the I of --shard I/N", parts[0], 1, count);
  return {static_cast<uint64_t>(number - 1), static_cast<uint64_t>(count)};
}

}  // namespace kinrow
