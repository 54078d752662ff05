#include "protocol/named_options.h"

#include <limits>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/game.h"

namespace kinrow::protocol {
namespace {

constexpr std::string_view kEmptyString = "<empty>";
constexpr std::string_view kOwnBook = "OwnBook";
constexpr std::string_view kBookFile = "Book File";
constexpr std::string_view kWeightsFile = "Weights File";

struct SpinOption {
  std::string_view name;
  int min;
  int max;
  int64_t (*get)(const Options&);
  void (*set)(Options&, int);
};

template <auto kMember>
constexpr SpinOption spinOption(std::string_view name, int min, int max) {
  return {name, min, max,
          [](const Options& options) { return static_cast<int64_t>(options.*kMember); },
          [](Options& options, int value) { options.*kMember = value; }};
}

constexpr std::array kSpinOptions{
    spinOption<&Options::hashMegabytes>("Hash", 1, Options::kMaxHashMegabytes),
    spinOption<&Options::threads>("Threads", 1, Options::kMaxThreads),
    spinOption<&Options::multiPv>("MultiPV", 1, kMaxCells),
    SpinOption{"Move Overhead", 0, Options::kMaxMoveOverhead,
               [](const Options& options) -> int64_t { return options.moveOverhead.count(); },
               [](Options& options, int value) { options.moveOverhead = Milliseconds(value); }},
    spinOption<&Options::skillLevel>("Skill Level", 0, Options::kFullStrength),
    spinOption<&Options::seed>("Seed", 0, std::numeric_limits<int>::max()),
};

}  // namespace

std::vector<std::string> declareOptions(const Options& defaults) {
  std::vector<std::string> lines{declareCheck(kOwnBook, defaults.ownBook),
                                 declareString(kBookFile, defaults.bookFile),
                                 declareString(kWeightsFile, defaults.weightsFile)};
  for (const SpinOption& spin : kSpinOptions) {
    lines.push_back(fmt::format("option name {} type spin default {} min {} max {}", spin.name,
                                spin.get(defaults), spin.min, spin.max));
  }
  return lines;
}

bool setNamedOption(Options& options, std::string_view name, std::string_view value) {
  for (const SpinOption& spin : kSpinOptions) {
    if (!equalsIgnoringCase(name, spin.name)) continue;
    spin.set(options, static_cast<int>(parseInteger(spin.name, value, spin.min, spin.max)));
    return true;
  }
  if (equalsIgnoringCase(name, kOwnBook)) {
    options.ownBook = parseCheck(kOwnBook, value);
  } else if (equalsIgnoringCase(name, kBookFile)) {
    options.bookFile = parseString(value);
  } else if (equalsIgnoringCase(name, kWeightsFile)) {
    options.weightsFile = parseString(value);
  } else {
    return false;
  }
  return true;
}

std::string declareCheck(std::string_view name, bool value) {
  return fmt::format("option name {} type check default {}", name, value);
}

std::string declareString(std::string_view name, std::string_view value) {
  return fmt::format("option name {} type string default {}", name,
                     value.empty() ? kEmptyString : value);
}

bool parseCheck(std::string_view name, std::string_view value) {
  if (equalsIgnoringCase(value, "true") || value == "1") return true;
  if (equalsIgnoringCase(value, "false") || value == "0") return false;
  throw Error(fmt::format("{} must be true or false, not {}", name, quote(value)));
}

std::string parseString(std::string_view value) {
  return std::string(value == kEmptyString ? "" : value);
}

}  // namespace kinrow::protocol
