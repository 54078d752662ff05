#include <thread>

#include <fmt/core.h>

#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/platform/machine.h"
#include "engine/platform/replace_file.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/learning/training.h"
#include "tools/loop/generation.h"
#include "tools/platform/signals.h"

namespace kinrow::loop {
namespace {

/// The settings, changed by the options that were given.
Settings settingsFrom(const Arguments& arguments, const Game& game, Settings settings) {
  const auto read = [&](std::string_view name, int64_t& value, int64_t most) {
    value = arguments.integer(name, 1, most).value_or(value);
  };
  read("games", settings.games, 10'000'000);
  read("nodes", settings.nodes, INT64_MAX);
  read("window", settings.window, 1'000'000);
  read("epochs", settings.epochs, 10'000);
  read("rate", settings.rate, 100'000);
  read("test-elo", settings.testElo, 400);
  read("test-games", settings.testGames, 1'000'000);
  read("test-nodes", settings.testNodes, INT64_MAX);
  read("test-movetime", settings.testMovetime, 3'600'000);
  if (arguments.has("architecture")) {
    settings.architecture = arguments.choice("architecture", architectureNames());
  }
  if (const std::optional<std::string> games = misfitOf(settings.architecture, game)) {
    throw Error(settings.architecture + " is for " + *games + ", not for " + game.spec());
  }
  if (const std::optional<std::string> mix = arguments.text("mix")) {
    settings.mix.clear();
    for (const std::string_view spec :
         splitWords(*mix == "none" ? std::string_view() : *mix, ", ")) {
      const Game other = Game::parse(spec);
      if (other.hasGravity() != game.hasGravity() || other.k() != game.k()) {
        throw Error(other.spec() + " cannot share a network with " + game.spec());
      }
      settings.mix.push_back(other.spec());
    }
  }
  return settings;
}

/// The state of a new loop, and the weights that it starts from.
std::pair<State, Weights> firstStateFrom(const Arguments& arguments) {
  State state;
  state.game = gameFrom(arguments).value_or(Game::parse("freestyle"));
  state.seed = arguments.integer("seed", 0, INT64_MAX).value_or(1);
  const std::string path = arguments.text("weights").value_or("");
  Weights weights = path.empty() ? Weights::embeddedFor(state.game) : Weights::load(path);
  weights.requireFits(state.game, path);
  state.settings.architecture = weights.architecture();
  if (state.game == Game::parse("freestyle")) state.settings.mix = {"freestyle:20x20"};
  state.settings = settingsFrom(arguments, state.game, state.settings);
  return {state, std::move(weights)};
}

void requireSameLoop(const Arguments& arguments, const Folder& folder, const State& state) {
  const std::optional<std::string> weights = arguments.text("weights");
  const auto seed = static_cast<int64_t>(state.seed);
  if (gameFrom(arguments).value_or(state.game) != state.game ||
      arguments.integer("seed", 0, INT64_MAX).value_or(seed) != seed) {
    throw Error(fmt::format("{} was begun with --game {} --seed {}", quotePath(folder.path()),
                            state.game.spec(), state.seed));
  }
  if (weights && Weights::load(*weights).encode() != Weights::load(folder.weightsOf(0)).encode()) {
    throw Error(quotePath(folder.path()) + " was begun with other weights than " +
                quotePath(*weights));
  }
}

/// Shards may start together, and then the first to get the lock begins the loop for them all.
State openLoop(const Arguments& arguments, const std::string& path) {
  while (true) {
    const Folder folder(path);
    const bool mayBegin = folder.tryLock();
    if (std::optional<State> state = folder.loadState()) {
      requireSameLoop(arguments, folder, *state);
      return *state;
    }
    if (mayBegin) {
      const auto [state, weights] = firstStateFrom(arguments);
      replaceFile(folder.weightsOf(0), weights.encode());
      folder.save(state);
      return state;
    }
    std::this_thread::sleep_for(Milliseconds(50));
  }
}

int runGenerations(const Arguments& arguments, const Folder& folder, int threads) {
  if (!folder.tryLock())
    throw Error("another process is running the loop in " + quotePath(folder.path()));
  State state = *folder.loadState();
  const Settings wanted = settingsFrom(arguments, state.game, state.settings);
  // A generation that has games keeps its settings, or its files would not resume.
  if (folder.sampleFilesOf(state.current()).empty()) state.settings = wanted;
  for (const std::string& architecture : {state.settings.architecture, wanted.architecture}) {
    if (large::Architecture::named(architecture) != nullptr) large::requireTrainer();
  }
  folder.save(state);
  for (auto left = arguments.integer("generations", 0, INT64_MAX).value_or(INT64_MAX); left > 0;
       --left) {
    const GenerationSteps steps(folder, state, threads);
    const auto generation = steps.play({}) && steps.train() ? steps.test() : std::nullopt;
    if (!generation) return kExitInterrupted;
    state.generations.push_back(*generation);
    state.settings = wanted;
    folder.save(state);
  }
  printLine(
      fmt::format("the best is generation {}, in {}", state.best(), folder.pathOf("best.net")));
  return kExitDone;
}

int runLearn(const Arguments& arguments) {
  if (arguments.operands().size() != 1) throw Error("learn needs one FOLDER");
  const std::string& path = arguments.operands().front();
  const Shard shard = shardFrom(arguments);
  const int threads = threadsFrom(arguments, usableProcessors());
  // Bad options should leave no folder behind.
  if (!std::filesystem::exists(toPath(path))) firstStateFrom(arguments);
  const State state = openLoop(arguments, path);
  const Folder folder(path);
  catchInterrupts();
  int status = kExitDone;
  if (!arguments.has("shard")) {
    status = runGenerations(arguments, folder, threads);
  } else if (!GenerationSteps(folder, state, threads).play(shard)) {
    status = kExitInterrupted;
  }
  if (status == kExitInterrupted) printError("interrupted; the same command goes on from here");
  return status;
}

}  // namespace

Command learnCommand() {
  return {
      "learn",
      "FOLDER",
      "improve the network: play, train, test, repeat",
      "Each generation plays games with the best network, trains a candidate, and promotes it if "
      "it\n"
      "passes an SPRT. All is kept in the folder, with best.net and the chart elo.svg, and the "
      "same\n"
      "command goes on after a kill. The folder remembers the options; a change applies from the\n"
      "first generation that has no games yet. The default game is freestyle.",
      {"kinrow learn run --architecture small --generations 1 --games 20 --test-games 4"},
      {{"generations", "N", "stop after N more (default: never)"},
       {"weights", "FILE", "start from these weights instead of the embedded ones"},
       {"architecture", "NAME", "that of the candidates, as in train (default: that of the start)"},
       {"games", "N", "games in each generation (default 10000)"},
       {"mix", "GAME,...", "further games, each N/4 times, or none (default for freestyle: 20x20)"},
       {"nodes", "N", "nodes for each move of self-play (default 1500)"},
       {"window", "N", "train on the games of this many generations (default 20)"},
       {"epochs", "N", "passes over them (default 2)"},
       {"rate", "MILLIONTHS", "the learning rate at the start of each training (default 4000)"},
       {"test-elo", "ELO", "the SPRT is of 0 against this gain (default 30)"},
       {"test-games", "N", "reject a candidate that is undecided after N games (default 1000)"},
       {"test-nodes", "N", "nodes for each move of the test (default 4000)"},
       {"test-movetime", "MS", "instead, if the two architectures differ (default 10)"},
       {"threads", "N", "threads to use (default: one for each processor)"},
       {"seed", "N", "decides the games and the training (default 1)"},
       {"shard", "I/N", "only play slice I of N of the current generation's games"}},
      runLearn};
}

}  // namespace kinrow::loop
