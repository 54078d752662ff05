
#include <fmt/core.h>

#include "engine/base/error.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/learning/sample_file.h"
#include "tools/learning/self_play.h"
#include "tools/match/match_options.h"
#include "tools/platform/signals.h"

namespace kinrow {
namespace {

ParameterTrial trialFrom(const Arguments& arguments, uint64_t seed) {
  std::vector<std::string> words;
  if (arguments.has("try")) words = arguments.occurrences("try").back();
  ParameterTrial trial(words, tunables(), seed);
  if (const std::optional<std::string> rival = arguments.text("rival")) {
    if (rival->empty()) throw Error("--rival needs the name of a file");
    trial.addRival(*rival);
  }
  if (arguments.has("sprt") && trial.isEmpty()) throw Error("--sprt needs --rival or --try");
  return trial;
}

void reportTrial(ParameterTrial trial, const std::optional<match::Sprt>& sprt,
                 const std::string& path) {
  SampleReader reader(path);
  while (const std::optional<SampleGame> game = reader.next()) trial.count(*game, sprt);
  for (const std::string& line : trial.describe()) printLine(line);
}

int runSelfplay(const Arguments& arguments) {
  const Game game = gameFrom(arguments).value_or(Game::parse("freestyle"));
  const std::optional<std::string> path = arguments.text("out");
  if (!path) throw Error("selfplay needs --out FILE");
  const int64_t count = arguments.integer("games", 1, 10'000'000).value_or(1000);
  SelfPlayRecipe recipe{
      game, static_cast<uint64_t>(arguments.integer("nodes", 1, INT64_MAX).value_or(3000)),
      static_cast<uint64_t>(arguments.integer("seed", 0, INT64_MAX).value_or(1)),
      arguments.integer("turns", 1, kMaxCells)};
  recipe.trial = trialFrom(arguments, recipe.seed);
  const std::optional<match::Sprt> sprt = match::sprtFrom(arguments);
  const Shard shard = shardFrom(arguments);

  Options options = engineOptionsFrom(arguments);
  if (!arguments.has("hash")) options.hashMegabytes = 1;
  if (arguments.has("try") && options.threads > 1) {
    throw Error("--try needs one thread; use --shard for more cores");
  }
  std::vector<uint32_t> numbers;
  for (uint32_t number = 0; number < count; ++number) {
    if (shard.includes(number)) numbers.push_back(number);
  }
  catchInterrupts();
  const size_t games = playSamples(*path, reuseFrom(arguments), recipe, options, numbers);
  printLine(fmt::format("{} games in {}{}", games, *path,
                        games < numbers.size() ? "; continue with --resume" : ""));
  if (!recipe.trial.isEmpty()) reportTrial(recipe.trial, sprt, *path);
  return kExitDone;
}

}  // namespace

Command selfplayCommand() {
  return {"selfplay",
          "",
          "make training samples",
          "Plays games against itself from random openings, and appends each to a sample file for\n"
          "kinrow train. The seed decides the games. The default game is freestyle.",
          {"kinrow selfplay --games 10 --nodes 500 --out first.samples"},
          {{"out", "FILE", "the sample file"},
           {"games", "N", "games in all the shards together (default 1000)"},
           {"nodes", "N", "nodes for each move (default 3000)"},
           {"turns", "N", "end a game after N moves (default 80, and one game in 7 is played out)"},
           {"hash", "MB", "memory for each thread's tables (default 1)"},
           {"seed", "N", "decides the openings (default 1)"},
           {"rival", "FILE", "give one side these weights, and tell what they are worth"},
           {"try", "NAME=A:B...", "in a tuning build, tell what B is worth against A"},
           {"sprt", "ELO0 ELO1", "test whether each of those gains ELO1 or only ELO0"},
           {"resume", "", "continue the file"},
           kForceOption,
           kShardOption},
          runSelfplay};
}

}  // namespace kinrow
