// kinrow-odds: writes engine/prove/vct/attack_odds.h from samples of self-play.

#include <cmath>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/platform/replace_file.h"
#include "tools/cli/arguments.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/terminal.h"
#include "tools/odds/fit.h"

namespace kinrow {
namespace {

constexpr std::array<Option, 5> kOddsOptions{
    {{"out", "FILE", "the header to write"},
     {"games", "N", "use only the first N games of each file"},
     {"nodes", "N", "nodes for each proof (default 20000)"},
     {"seed", "N", "decides the order of learning (default 1)"},
     {"help", "", "show this help"}}};

constexpr std::string_view kOddsHeader = R"(#pragma once

// Written by kinrow-odds (see docs/proofs.md); do not edit.
{}
#include <array>

#include "engine/prove/vct/attack_features.h"

namespace kinrow {{

/// What each feature adds to the log-odds of an attack, in hundredths.
// clang-format off
constexpr std::array<int, feature::kCount> kAttackOdds{{{}
}};
// clang-format on

}}  // namespace kinrow
)";

std::string tableOf(const LogOdds& odds) {
  std::string table;
  for (int index = 0; index < feature::kCount; ++index) {
    table += fmt::format("{}{:6},", index % 12 == 0 ? "\n" : "", std::lround(100 * odds[index]));
  }
  return table;
}

void writeOdds(const Arguments& arguments) {
  const std::optional<std::string> out = arguments.text("out");
  if (!out || arguments.operands().empty())
    throw Error("give --out FILE and sample files; see --help");
  const size_t games = arguments.integer("games", 1, INT64_MAX).value_or(INT64_MAX);
  const int64_t nodes = arguments.integer("nodes", 1, INT64_MAX).value_or(20'000);
  const int64_t seed = arguments.integer("seed", 0, INT64_MAX).value_or(1);

  std::string origin =
      fmt::format("// With seed {} and {} nodes for each proof, from:\n", seed, nodes);
  std::vector<AttackExample> examples;
  int proofs = 0;
  for (const std::string& path : arguments.operands()) {
    SampleFile samples = SampleFile::load(path);
    samples.games.resize(std::min(samples.games.size(), games));
    proofs += addExamples(samples, nodes, examples);
    origin += fmt::format("//   {} games of {} {}\n", samples.games.size(), samples.game.spec(),
                          samples.settings);
  }
  if (examples.empty()) throw Error("no proof of these games holds a choice to learn from");

  const LogOdds odds = fitOdds(examples, seed);
  replaceFile(*out, fmt::format(kOddsHeader, origin, tableOf(odds)));
  printLine(fmt::format("{} choices in {} proofs; loss {:.3f} with even odds, {:.3f} fitted",
                        examples.size(), proofs, lossOf({}, examples), lossOf(odds, examples)));
}

}  // namespace
}  // namespace kinrow

int main(int argc, char** argv) {
  using namespace kinrow;
  try {
    const Arguments arguments({argv + 1, argv + argc}, kOddsOptions);
    if (arguments.has("help")) {
      printLine("Usage: kinrow-odds --out FILE [options] SAMPLES...\n\n" +
                describeOptions("Options", kOddsOptions));
    } else {
      writeOdds(arguments);
    }
    return kExitDone;
  } catch (const std::exception& error) {
    printError(error.what());
    return kExitBadInput;
  }
}
